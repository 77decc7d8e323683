version: '0.1'
scenario:
  model: {name: unknown}
  load:
    name: inference-perf
    metadata: {stage: 1}
    args:
      server: {model_name: acme/tiny-7b}
      load: {stages: [{rate: 1.0}, {rate: 5.0}]}
metrics:
  requests: {total: 100, failures: 10}
  latency:
    time_to_first_token: {units: s, p99p9: 0.75}
    inter_token_latency: {units: s/token, mean: 0.02}
  throughput: {output_tokens_per_sec: 420.0}
