version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - unconvert
    - unparam
    - wastedassign
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
