name: Release

# Publishing a release moves its major tag, such as v1. To roll back, run this by hand with an earlier tag.
on:
  release:
    types: [released]
  workflow_dispatch:
    inputs:
      tag:
        description: The release to point its major tag at, such as v1.2.0
        required: true

permissions: {}

concurrency: release

jobs:
  move-major-tag:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    environment: release
    permissions:
      contents: write # the tag
    env:
      TAG: ${{ github.event.release.tag_name || inputs.tag }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: refs/tags/${{ env.TAG }}
          persist-credentials: false
      - name: Check that the tag is the package's version, and that dist/ is its build
        run: |
          version="v$(node --print 'require("./package.json").version')"
          [ "$TAG" = "$version" ] || { echo "::error::The tag $TAG is not package.json's $version."; exit 1; }
          npm ci --ignore-scripts
          scripts/check-generated.sh
      - name: Move the major tag
        env:
          # GitHub refuses the job's own token a commit whose workflow files differ from main's, as an earlier release's may.
          GH_TOKEN: ${{ secrets.RELEASE_TOKEN || github.token }}
        run: |
          major="${TAG%%.*}"
          commit="$(git rev-parse HEAD)"
          refs="repos/$GITHUB_REPOSITORY/git/refs"
          if gh api --silent "repos/$GITHUB_REPOSITORY/git/ref/tags/$major"; then
            move=(--method PATCH "$refs/tags/$major" --field force=true)
          else
            move=("$refs" --raw-field ref="refs/tags/$major")
          fi
          if ! gh api --silent "${move[@]}" --raw-field sha="$commit"; then
            echo "::error::$major was not moved. For HTTP 403, give the release environment a secret RELEASE_TOKEN that" \
              "can write contents and workflows. Or run: git push --force origin $commit:refs/tags/$major"
            exit 1
          fi
