# No job here needs a token or a secret.
.catalog:
  image: python:3.13
  stage: <check_stage>
  variables:
    CATALOG_PACKAGE: <package>
    CATALOG_ROOT: <root>
    GIT_SUBMODULE_STRATEGY: <submodule_strategy> # normal if `sources` names a submodule
  before_script:
    - pip install --quiet "$CATALOG_PACKAGE"
    - catalog fetch "$CATALOG_ROOT"

catalog-report:
  extends: .catalog
  rules:
    - if: <on_change>
  variables:
    GIT_DEPTH: "0" # the report needs the commit where the branch began
  script:
    # A merged-results pipeline holds the target's later commits too, and only it sets the first variable.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    # A branch pipeline has neither.
    - if [ -z "$base" ]; then git fetch --quiet origin "$CI_DEFAULT_BRANCH"; base="$(git rev-parse FETCH_HEAD)"; fi
    - status=0
    - catalog report --root "$CATALOG_ROOT" --base "$base" > catalog-report.md || status=$?
    - cat catalog-report.md
    - catalog build "$CATALOG_ROOT" --no-hooks --base "$base" --out catalog-site
    - exit "$status"
  artifacts:
    when: always
    expose_as: Agent catalogue
    paths: [catalog-report.md, catalog-site/]
    expire_in: 2 weeks

# A job of its own, because the merge request's link opens a file only if that is the job's one artifact.
catalog-review:
  extends: .catalog
  rules:
    - if: <on_change>
  variables:
    GIT_DEPTH: "0" # the report needs the commit where the branch began
  script:
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - if [ -z "$base" ]; then git fetch --quiet origin "$CI_DEFAULT_BRANCH"; base="$(git rev-parse FETCH_HEAD)"; fi
    - catalog report --root "$CATALOG_ROOT" --base "$base" --format html --fail-on never > catalog-report.html
  artifacts:
    expose_as: Agent report
    paths: [catalog-report.html]
    expire_in: 2 weeks

# GitLab compares this report with the default branch's, and shows what is new. Old errors do not fail the job.
catalog-quality:
  extends: .catalog
  rules:
    - if: <on_change>
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - catalog check "$CATALOG_ROOT" --format gitlab > catalog-quality.json || [ $? -eq 1 ]
  artifacts:
    reports:
      codequality: catalog-quality.json

catalog-pages:
  extends: .catalog
  stage: <pages_stage>
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0" # for each entry's recent changes
  script:
    - catalog build "$CATALOG_ROOT" --out catalog-site --site-url "$CI_PAGES_URL"
  pages:
    publish: catalog-site
  artifacts:
    paths: [catalog-site]
