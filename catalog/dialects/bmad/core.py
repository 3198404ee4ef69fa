"""The names that BMAD's v4 core supplies, for judging a pack whose tree does not hold the core."""

from catalog.suggest import without_extension

_NAMES = {
    "agents": ("analyst architect bmad-master bmad-orchestrator dev pm po qa sm ux-expert "),
    "tasks": (
        "advanced-elicitation apply-qa-fixes brainstorming-techniques brownfield-create-epic "
        "brownfield-create-story core-dump correct-course create-brownfield-story create-deep-research-prompt "
        "create-doc create-next-story doc-migration-task document-project execute-checklist "
        "facilitate-brainstorming-session generate-ai-frontend-prompt index-docs kb-mode-interaction nfr-assess "
        "qa-gate review-story risk-profile shard-doc test-design trace-requirements validate-next-story "
    ),
    "templates": (
        "architecture-tmpl brainstorming-output-tmpl brownfield-architecture-tmpl brownfield-prd-tmpl "
        "competitor-analysis-tmpl front-end-architecture-tmpl front-end-spec-tmpl fullstack-architecture-tmpl "
        "market-research-tmpl prd-tmpl project-brief-tmpl qa-gate-tmpl story-tmpl "
    ),
    "checklists": (
        "architect-checklist change-checklist pm-checklist po-master-checklist story-dod-checklist "
        "story-draft-checklist "
    ),
    "data": (
        "bmad-kb brainstorming-techniques elicitation-methods technical-preferences test-levels-framework "
        "test-priorities-matrix "
    ),
    "workflows": (
        "brownfield-fullstack brownfield-service brownfield-ui greenfield-fullstack greenfield-service greenfield-ui "
    ),
    "utils": (
        "bmad-doc-template file-resolution-context template-format web-agent-startup-instructions workflow-management "
    ),
}


def supplies(folders: tuple[str, ...], name: str) -> bool:
    return any(without_extension(name) in _NAMES.get(folder, "").split() for folder in folders)
