# Builds a release, tests it on each platform, and keeps it as an artefact. It publishes nothing.
name: Release

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  TESTS: tests/install/test_platform.py tests/install/test_system.py

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ./dev dist
      # One test runs a program in a root folder of its own, which Ubuntu forbids by default.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ./dev install all
      # An artefact keeps neither file modes nor empty folders, and a git repository needs both.
      - run: tar -cf dist.tar dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist.tar
          if-no-files-found: error

  install:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-15-intel, windows-2025, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with: { name: dist }
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - uses: actions/setup-go@v5
        with: { go-version: "1.26", cache: false }
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - run: tar -xf dist.tar && python -m pip install pytest
      - run: python -m pytest ${{ env.TESTS }}
      - name: Test the core, the host and the command
        run: rustup toolchain install 1.94.0 --profile minimal && cargo +1.94.0 test --locked

  alpine:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with: { name: dist }
      - run: tar -xf dist.tar
      - run: >-
          docker run --rm --volume "$PWD:/checkout" --workdir /checkout alpine:3.22 sh -ec "
          apk add py3-pytest npm go build-base openjdk17-jdk maven;
          pytest $TESTS"
