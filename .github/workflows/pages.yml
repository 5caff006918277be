# Publishes the workbench to GitHub Pages. In the repository's settings, the source of Pages must be
# "GitHub Actions".
name: pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# A deployment that has begun is left to finish.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo xtask web --dist --site-only
      - name: Leave out what Pages cannot serve
        working-directory: crates/pages/site
        # It compresses files itself, and a study needs its own server.
        run: |
          find . \( -name '*.gz' -o -name '*.br' \) -delete
          rm participant.html researcher.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: crates/pages/site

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
