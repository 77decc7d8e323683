benchmarks:
- type_: generative_benchmark
  args: {strategy: {type_: synchronous}}
  worker: {backend_model: acme/tiny-7b}
  request_totals: {successful: 30, errored: 0}
  metrics:
    request_latency: {successful: {mean: 2.0}}
    time_to_first_token_ms: {successful: {mean: 0.0}}
    output_tokens_per_second: {successful: {mean: 50.0}}
    requests_per_second: {successful: {mean: 0.5}}
    prompt_token_count: {successful: {mean: 200.0}}
    tokens_per_second: {successful: {mean: 250.0}}
