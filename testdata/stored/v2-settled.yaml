# The key of version 2 that keeps an answer which changes nothing.
version: 2
settled: [requests, role of seed]
