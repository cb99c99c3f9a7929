name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # npm installs the native modules of the machine that it runs on, so each build needs its own.
        os: [windows-latest, macos-latest, macos-15-intel, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - name: Build the installers
        run: npm run package
        env:
          TIEOUT_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
      - name: Run comparisons in the packaged app
        run: ${{ runner.os == 'Linux' && 'xvfb-run' || '' }} npx playwright test --config test/package/playwright.config.ts app.spec
      - name: Install the Debian package and run it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./release/*.deb
          /opt/Tieout/resources/bin/tieout catalogue
      - name: Install for this user and run it
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item release/*Setup*.exe) /S -Wait
          & "$env:LOCALAPPDATA/Programs/tieout/resources/bin/tieout.cmd" catalogue
      - name: Mount the disk image and run it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*.dmg -mountpoint "$RUNNER_TEMP/image"
          "$RUNNER_TEMP/image/Tieout.app/Contents/Resources/bin/tieout" catalogue
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.zip
            release/*.dmg
            release/*.deb
            release/*.AppImage
            release/*.tar.gz

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md release/* docs/tieout.schema.json
        env:
          GH_TOKEN: ${{ github.token }}
