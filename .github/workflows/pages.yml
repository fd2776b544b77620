# Publishes the book. In the repository's settings, set the source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian 12, whose Coq the proof scripts are written for
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: >-
          apt-get update && apt-get install -y --no-install-recommends
          coq libcoq-coquelicot libcoq-interval libcoq-mathcomp-analysis
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: pip install ".[book]"
      - run: pacproofs book --out _build/html
      - name: Insist on proofs in the browser
        run: test -f _build/html/_static/python/files.json
      - name: Insist on the second checker
        run: grep -q "Coq accepted" _build/html/trust.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
