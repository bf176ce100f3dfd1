import { quotedScalar } from "../../documents/answers/slots.js";

export const CI_SYSTEMS = ["github", "gitlab"] as const;
export type CiSystem = (typeof CI_SYSTEMS)[number];

export interface Workflow {
  path: string;
  text: string;
  next: string[];
}

const MISSING = "Set COLLOQUY_PACKAGE to what npm should install: a git URL or a tarball of Colloquy";

/** GitHub's expression syntax, which a template literal cannot hold plainly. */
function value(expression: string): string {
  return `\${{ ${expression} }}`;
}

function github(source: string | undefined, branch: string): Workflow {
  const install = `      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Colloquy
        run: |
          npm install --prefix "$RUNNER_TEMP/colloquy" "\${COLLOQUY_PACKAGE:?${MISSING}}"
          echo "$RUNNER_TEMP/colloquy/node_modules/.bin" >> "$GITHUB_PATH"`;
  const ledger = `          path: ${value("runner.temp")}/ledger.jsonl
          key: colloquy-${value("github.run_id")}-${value("github.run_attempt")}`;
  const text = `name: Colloquy

on:
  pull_request:
  push:
    branches: [${quotedScalar(branch)}]

permissions:
  contents: read

concurrency:
  group: colloquy-${value("github.ref")}

env:
  COLLOQUY_PACKAGE: ${source === undefined ? value("vars.COLLOQUY_PACKAGE") : quotedScalar(source)}

jobs:
  # The gate. It reads files and runs nothing that they name, so it is safe on a fork's pull request.
  verify:
    runs-on: ubuntu-latest
    steps:
${install}
      - run: colloquy verify --all

  # Says what is missing. Never for a fork: a config file can name commands, and this job may hold keys.
  review:
    needs: verify
    if: failure() && (github.event_name == 'push' || github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
${install}
      - uses: actions/cache/restore@v4
        with:
${ledger}
          restore-keys: colloquy-
      - run: colloquy review --all --timeout 30m --ledger "$RUNNER_TEMP/ledger.jsonl" --sarif colloquy.sarif
        # env:
        #   ANTHROPIC_API_KEY: ${value("secrets.ANTHROPIC_API_KEY")}
      - if: always()
        uses: actions/cache/save@v4
        with:
${ledger}
      - name: Keep the files for the owner to answer in and commit
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: colloquy
          if-no-files-found: ignore
          path: |
            **/*.answers.yaml
            **/*.prd.md
            **/*.signoff.json
            colloquy.sarif
`;
  const variable =
    source === undefined ? ["Set the repository variable COLLOQUY_PACKAGE to a git URL or a tarball of Colloquy."] : [];
  return {
    path: ".github/workflows/colloquy.yml",
    text,
    next: [...variable, "Make the job `verify` a required check."],
  };
}

function gitlab(source: string | undefined): Workflow {
  const variables = source === undefined ? "" : `\n  variables:\n    COLLOQUY_PACKAGE: ${quotedScalar(source)}`;
  const text = `.colloquy:
  image: node:22
  stage: test${variables}
  before_script:
    - 'npm install --prefix /tmp/colloquy "\${COLLOQUY_PACKAGE:?${MISSING}}"'
    - export PATH="/tmp/colloquy/node_modules/.bin:$PATH"

# The gate. It reads files and runs nothing that they name, so it is safe on a fork's merge request.
colloquy-verify:
  extends: .colloquy
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - colloquy verify --all

# Says what is missing. Never for a fork: a config file can name commands, and this job may hold keys.
colloquy-review:
  extends: .colloquy
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID == $CI_MERGE_REQUEST_PROJECT_ID
  resource_group: colloquy-$CI_COMMIT_REF_SLUG
  script:
    - colloquy review --all --timeout 30m --ledger colloquy.ledger.jsonl
  allow_failure:
    exit_codes: 3
  cache:
    key: colloquy-$CI_COMMIT_REF_SLUG
    paths: [colloquy.ledger.jsonl]
    when: always
  artifacts:
    when: always
    paths: ["**/*.answers.yaml", "**/*.prd.md", "**/*.signoff.json"]
`;
  const path = ".gitlab/colloquy.yml";
  const variable =
    source === undefined ? ["Set the CI/CD variable COLLOQUY_PACKAGE to a git URL or a tarball of Colloquy."] : [];
  return { path, text, next: [`Add to .gitlab-ci.yml: include: [{ local: ${path} }]`, ...variable] };
}

/** `source` is what npm installs. It has no default, so that no pipeline runs a package only because of its name. */
export function workflowFor(system: CiSystem, source: string | undefined, branch: string): Workflow {
  return system === "github" ? github(source, branch) : gitlab(source);
}
