server: {type: vllm, model_name: acme/tiny-7b, api_key: do-not-show}
