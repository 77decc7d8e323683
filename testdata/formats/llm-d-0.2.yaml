version: '0.2'
scenario:
  load:
    standardized: {tool: guidellm, concurrency: 32}
results:
  request_performance:
    aggregate:
      requests: {total: 100, failures: 0}
      latency:
        time_per_output_token: {units: ms/token, mean: 99.0}
        inter_token_latency: {units: ms/token, mean: 21.0}
      throughput:
        output_token_rate: {units: tokens/s, mean: 1400.0}
