# Everything that `catalog new` says and understands in English. Another language is another file of this shape.
# Texts are Jinja templates. A line of `explanation` that comes out empty is left out; 8 to 12 must remain.

name: English
# A pattern that marks a text, in lower case, as being in this language.
signs: '(?<!\S)(?:of|for|from|with|and|that|into)(?!\S)|^(?:the|an?) [a-z]+ |^[a-z]{3,}s '

types: {command: command, agent: agent, skill: skill}

report:
  created: "{{ 'Would write' if dry_run else 'Replaced' if replaces else 'Created' }} the {{ type }} `{{ name }}` for {{ host }}: {{ path }}"
  passed: "Format: no errors on round {{ round }} of checking. The {{ type }} has not been run, so read it and try it."
  failed: "Format: `{{ name }}` still has errors after round {{ round }}, so {{ path }} was not written. Simplify the request, or print the file with --dry-run and mend it by hand."
  unchecked: "Format: not checked, since catalog does not take a file of this name for a definition."
  restrict: "Tools, and what earned each:"
  mode: "What it needs, and why. {{ host }} has no tool list for it, so it may be able to do more:"
  approve: "Tools that it may use without asking, and what earned each:"
  no_tools: "Tools: none{{ ' are approved in advance' if mode == 'approve' }}{{ ' are needed, but ' ~ host ~ ' has no tool list to keep it from them' if mode == 'mode' }}."
  no_list: "Tools: this {{ type }} has no tool list, and works with the tools of the session."
  needs_none: (no tool)
  asked_for: asked for by name
  answered: your answer
  guessed: a guess, since no action says what it needs
  note: Note

question:
  text: "What does \"{{ action }}\" need? Give one or more of read, write, shell and web, or none"
  again: "Use only the words read, write, shell, web and none."

notes:
  host_found: "Wrote for {{ host }}, which has the most definitions here. --host picks another."
  host_assumed: "This folder has no definitions yet, so {{ host }} was assumed. --host picks another."
  type_assumed: "{{ host }} has no commands here, so this is of type `{{ type }}`."
  vague: "The request is vague, so the instructions are a best guess. Review the file, or give each step with --action."
  not_understood: "It is not known what \"{{ action }}\" needs, so it earned no tool and the {{ type }} may be unable to do it. Name its tools with --tool, or run this in a terminal to be asked."
  unsure: "It is not known whether \"{{ word }}\" in the description calls for {{ 'a shell' if role == 'shell' else 'changing files' }}, so no tool was given for it. If it does, give each step with --action, or name the tools with --tool."
  model_unlisted: "The model `{{ model }}` was left out, since {{ host }} has no such setting for this {{ type }}."
  not_translated: "What you wrote in another language is not translated. It is kept in one section of the prompt, to which the English steps refer."
  tool_mapped: "`{{ given }}` is not a {{ host }} tool; the nearest valid one, `{{ tool }}`, is used."
  tool_unknown: "`{{ given }}` is not a {{ host }} tool and none is near it, so it was left out."
  tool_withheld: "`{{ tool }}` was left out: {{ host }} does not give it to this {{ type }}."
  tool_unlisted: "`{{ given }}` was left out, since this {{ type }} has no tool list."
  tool_asks: "`{{ tool }}`, for \"{{ action }}\", is not approved in advance, so {{ host }} asks before using it. --tool approves it."
  braces: "The shell text in \"{{ command }}\" has unbalanced braces, so it is left as a step for the model. Move it into a script, and give the script's path instead."
  shell_as_step: "{{ host }} cannot insert the output of \"{{ command }}\" as written, so it is left as a step for the model. Move it into a script to have it inserted."
  shell_embedded: "\"{{ command }}\" is run each time, before the model sees the prompt."
  file_missing: "{{ path }} is not a file in this folder, so it is named in a step and not inserted."
  rewritten: "`{{ old }}` was written as `{{ new }}` in the prompt, since {{ host }} would misread it."
  host_remark: "`{{ what }}` {{ why }}."
  idle_tool: "The file lists `{{ tool }}`, which can change nothing, since {{ host }} may not read an empty list as no tools."
  model_unknown: "{{ host }} is not known to have the model `{{ model }}`. It was written as given, so check the name."
  shortened: "The description was cut to the {{ limit }} characters that the header allows. The prompt has all of it."
  also_builtin: "{{ host }} has a built-in of this name, and yours may take its place."
  also_taken: "The name is also that of {{ holder }}."

taken:
  builtin: "one of {{ host }}'s own"
  refusal: "The name `{{ name }}` is taken by {{ holder }}, and nothing was written. `{{ free }}` is free; or --force {{ 'replaces that file' if replaces else 'uses the name all the same' }}."

explanation:
  - "Your new {{ type }} `{{ name }}` is ready. It is one file, {{ path }}."
  - >-
    {% if started == "typed" %}To run it, start a new {{ host }} session in this folder and type {{ call }}{{ " and then your input" if input }}.
    {% elif started == "delegated" %}In a new session, {{ host }} calls it by itself when a request fits. To ask for it, type {{ call }}.
    {% elif started == "picked" %}To run it, pick {{ name }} in the agent menu of {{ host }}, or name it on the command line.
    {% elif started == "loaded" %}In a new session, your assistant loads it by itself when a request fits. To ask for it, type {{ call }}.
    {% else %}To run it, ask your assistant to read that file and take on its persona. Then type *help or {{ call }}.{% endif %}
  - "What it does: {{ description }}"
  - "{% if input %}What you give it: {{ input }}{% endif %}"
  - "For example: {{ example }}"
  - >-
    {% if kind == "command" %}A command is a saved prompt: you type its name, and the model gets the whole text.
    {% elif kind == "skill" %}A skill is know-how kept on a shelf: the model sees its description, and opens the rest when it needs it.
    {% elif started == "adopted" %}An agent is a role for your assistant to play, with principles and a menu of commands.
    {% elif not listed %}An agent is a specialist with instructions of its own.
    {% else %}An agent is a specialist with instructions of its own, and only the tools that its file lists.{% endif %}
  - "Each {{ type }} of this project lives in {{ folder }}. Commit the file, and your team has it too."
  - >-
    {% if syntax == "TOML" %}In TOML, one line of text goes in "quotes", and several lines go in """triple quotes""".
    {% elif syntax == "YAML" %}Its persona, commands and steps are in the yaml block, where indentation matters.
    {% elif syntax == "text" %}The file has no settings: all of it is the prompt, in plain words.
    {% else %}Its settings are between the two --- lines, and the rest is the prompt, in plain words.{% endif %}
  - "{% if placeholders.input %}In the prompt, {{ placeholders.input }} stands for the input that you give.{% endif %}"
  - "{% if placeholders.file %}{{ placeholders.file }} brings in the contents of a file.{% endif %}"
  - "{% if placeholders.shell %}{{ placeholders.shell }} runs a shell command, and brings in what it prints.{% endif %}"
  - "Edit the file as you like, and run `catalog check` afterwards to see that it still loads."

# How an action is read. Lists of words are split at commas. `with` is a regular expression, in which
# <file> stands for a file name.
words:
  endings: {"": [s, es, ing], e: [ing], y: [ies]}
  joints: and, or
  breaks: then, but
  negations: not, never, don't, dont, doesn't, cannot, without, avoid, no
  openers: please, first, next, finally, also, always, only, just, it, must, should, can, will, to, automatically, carefully, optionally,
    safely, deeply, thoroughly, quickly, proactively, systematically, autonomously, iteratively, independently
  runners: run, execute, run the command, run the shell command, run shell command, get the output of, show the output of, include the output of
  tool_markers: use, uses, using, call, with, via
  # After "and", a verb before one of these is a noun: "read the test and build logs".
  noun_tails: log, logs, result, results, history, notes, output, report, reports, scripts, steps, count, counts, times,
    status, messages, coverage, order, control, management, verification, risk, risks, impact, scope,
    quality, strategy, plans, readiness, patterns, pipelines, time, size, process, needed, required, requests, errors, failures, cases, config, settings, of, in, for, from, that, since
  # They add nothing to a request, and no shell command holds them.
  empty: a, an, the, and, or, to, of, in, on, for, with, it, me, my, is, that, this, when, if, then, after, before, do, does,
    help, helps, helper, stuff, thing, things, something, anything, everything, whatever, some, various, useful, general, etc

# The first rule that fits a clause gives its roles. A rule with `with` needs that in the clause too.
rules:
  # With no object, "runs" says when the agent itself is run.
  - verbs: run, execute
    with: '^\w+ (?:(?:\w+ly|first|last|once) )?(?:in|as|at|before|after|during|alongside|when|if|(?:every|each) (?:round|time|turn))\b(?!.*(?:shell|terminal|docker|container|sandbox|…))'
    roles: []
  # What is made here is a thought, whatever the verb.
  - verbs: build, develop, create, generate, produce, refine, maintain, execute, add
    with: '^\w+ (?:(?!(?:of|for|from|to|in|on|with|that|by) )\S+ ){0,4}(?:ideas|blueprints?|understanding|coherence|awareness|context|trust|confidence|strateg(?:y|ies)|(?<!test )scenarios|hypothes[ie]s|roadmaps?|forecasts?|questions|options|alternatives|estimates?|analys[ie]s|critiques?|consensus|guidance)\b(?!.*(?:files?\b|<file>))'
    roles: [read, list]
  - {verbs: resolve, with: '^\w+ (?:\S+ ){0,2}(?:conflicts between|symbols?|references|ambiguit\w+|questions|disputes|disagreements)\b', roles: [read, list]}
  - {verbs: "address, resolve", with: '\b(?:pr|pull request|review) (?:comments|feedback|threads)\b', roles: [read, edit, shell]}
  - {verbs: "write, generate, update", with: '\b(?:changelog|notes|<file>).* (?:git (?:log|history)|commits)\b', roles: [read, create, edit, shell]}
  - {verbs: "check, ping, poll", with: '\b(?:endpoints?|urls?)$', roles: [fetch]}
  - {verbs: "fetch, look up, research, consult", with: '\b(?:current|latest|official|external|up-to-date) (?:\S+ )?(?:docs|documentation|sources)', roles: [web-search, fetch]}
  - verbs: open, create, raise, submit, file, merge, close, label, comment, publish, cut, tag, make, push
    with: '^\w+ (?:\S+ ){0,3}(?:pull requests?|merge requests?|prs?|issues?|releases?|branch(?:es)?|commits?|tags?)\b(?! (?:notes|message|description|template|summar))'
    roles: [shell]
  - verbs: make sure, ensure, verify, check, confirm, validate, keep, prove, get
    with: '\b(?:tests?|suite|builds?|ci|it|code|project)\b.* (?:pass(?:es|ing)?|green|compiles?|builds|succeeds?|works?)\b|^\w+ (?:\S+ )?builds?\b|\bwith (?:\S+ ){0,4}test(?:s| suite)\b'
    roles: [shell]
  - verbs: upgrade, update, bump, downgrade, pin, add, remove
    with: '^\w+ (?:\S+ ){0,3}(?:dependenc(?:y|ies)|packages?|librar(?:y|ies)|lock ?files?)\b'
    roles: [read, list, edit, shell]
  - verbs: fix, resolve, repair, mend, debug
    with: '^\w+ (?:\S+ ){0,4}(?:tests$|(?:failing|flaky|broken) (?:\S+ )?(?:tests?|builds?)|(?:build|test|ci|lint|type|compil\w+) (?:errors?|failures?)|conflicts?)\b'
    roles: [read, search, edit, shell]
  - {verbs: "pull, tail, query, inspect, check, monitor", with: '\b(?:production|cluster|pods?|containers?|database)\b(?! (?:code|schema|design))', roles: [read, shell]}
  - {verbs: "make, perform, execute", with: '^\w+ (?:\S+ ){0,3}(?:changes|edits|fixes|refactor\w+|cleanups?)\b', roles: [read, edit]}
  - {verbs: "execute, carry out", with: '\b(?:plans?|implementation|stor(?:y|ies)|tasks?)\b', roles: [read, list, edit, create, shell]}
  - {verbs: "run, execute, perform, conduct, do", with: '^(?!.*\b(?:tests?|lint\w*|builds?|scripts?|commands?|tools|npm|static)\b)\w+ (?:(?!to )\S+ ){0,6}\W?(?:reviews?|audits?|research|search|checklists?|assessments?|analys[ie]s|lens|qa|critique|interviews?|rubric)\b', roles: [read, list, search]}
  - verbs: search, look, find, research, check, query, browse
    with: 'the web(?! (?:app|server|folder|dir|ui|client|front|service|code))|^\w+ web$|web for|internet|online|google'
    roles: [web-search]
  - {verbs: "google, web search", roles: [web-search]}
  - verbs: fetch, download, open, read, get, visit, browse, scrape, load, retrieve, summarise, summarize
    with: 'https?://|\burls?\b|web ?(?:page|site)|\bonline\b|from the (?:web|internet)'
    roles: [fetch]
  - {verbs: "download, scrape, visit, crawl", roles: [fetch]}
  - {verbs: "call, query, fetch", with: '\b(?:api|endpoint)s?\b', roles: [fetch]}
  - {verbs: "run, go", with: '^\w+ through\b|^\w+ an? (?:\S+ )?(?:review|analysis|audit)\b', roles: [read, list]}
  - {verbs: "push back, add up, sum up, commit to", roles: []}
  - {verbs: compile, with: '\b(?:list|report|summary|table)\b', roles: []}
  - {verbs: "run, execute, launch, install, compile, deploy, commit, push, rebase, restart, lint, benchmark, profile, provision, reproduce, bisect, ship, publish, release, re-run, rerun, roll back, revert, containerize, containerise, back up, troubleshoot, debug", roles: [shell]}
  - {verbs: "shell, bash", with: '^\w+(?: commands?| access)?$', roles: [shell]}
  - {verbs: test, with: '\b(?:code|changes?|project|app|build|fix|it|them|apis?|endpoints?|applications?|features?)\b|^testing$|^test (?:and|the)\b|deployments?\b', roles: [shell]}
  - {verbs: "use, call", with: '\b(?:shell|terminal|bash|command line|git|npm|docker|curl)\b', roles: [shell]}
  - {verbs: "build, start, stop", with: '\b(?:project|app|image|package|site|server|service|container)s?$', roles: [shell]}
  - verbs: delete, remove, move, rename, copy, clean up, prune
    with: '^\w+ (?:(?!from |in |of )\S+ ){0,3}(?:files?|folders?|director(?:y|ies)|branch(?:es)?)\b(?! (?:header|name|path))'
    roles: [shell]
  - verbs: get, show, read, check, inspect, list, look, review, summarise, summarize, analyse, analyze
    with: '\bgit (?:diff|log|status|blame|history)|\bstaged\b|\b(?:recent|last|latest) commits?\b'
    roles: [shell]
  - {verbs: "keep, track, maintain, update, write, make, create", with: '\bto-?do list|task list|progress$', roles: [todo]}
  - verbs: write, create, generate, produce, make, output, emit, draft, export, put, turn, convert, log, capture, deliver
    with: '\b(?:to|into|in|as|at|under) (?:\S+ ){0,3}(?:files?|disk|folder|directory|<file>|\S+\w/(?!\w))|^\w+ (?:(?!of |for |about |on |from )\S+ ){0,3}(?:files?\b|<file>|\S+\.md\b)'
    roles: [create]
  - verbs: write, generate, produce, give
    with: '\b(?:summary|overview|report|review) (?:of|on) .*(?:files?|code|project|logs?|<file>)'
    roles: [read, list]
  - verbs: write, create, generate, produce, make, build, add
    with: '^\w+ (?:\S+ ){0,3}(?:summary|summaries|answers?|reply|explanations?|overview|list|table|messages?|suggestions?|recommendations?|findings|feedback|verdicts?|ideas|insights|assessments?|hypotheses|understanding)\b(?! (?:to|in) )'
    roles: []
  - {verbs: "write, generate, produce, create, build", with: '^\w+ (?:\S+ ){0,3}(?:reports?|reviews?|plans?)\b(?! (?:to|in|under) )', roles: []}
  - {verbs: "write, create, generate, add, produce, deliver, draft, author, maintain, own, manage", with: '^\w+ (?:(?!(?:on|about|of|from|for|with) )\S+ ){0,6}(?:tests?|code|docs|documents?|documentation|readmes?|docstrings?|changelogs?|guides?|artifacts|scripts?|components?|uis?|schemas?|configurations?|prds?|adrs?|spec(?:ification)?s?)\b(?![ -](?:review|quality|analysis|plan|strateg|suggest|example))', roles: [read, list, create, edit]}
  - {verbs: "create, write, save, generate, regenerate, craft, compose, scaffold, export, store, author, persist, record", roles: [create]}
  - {verbs: "implement, develop, build, rebuild, set up, automate, port, bootstrap", roles: [read, list, edit, create, shell]}
  - {verbs: "configure, integrate, wire", roles: [read, list, edit, create]}
  - {verbs: "translate, convert, transform, localise, localize", with: '\b(?:files?|docs|documentation|readme|code|components?|modules?|tests)\b|<file>', roles: [read, list, create, edit]}
  - verbs: edit, fix, correct, rewrite, improve, remove, replace, reformat
    with: '^(?!.*(?:file|code)).*\b(?:the input|(?:given|pasted) text|sentence|paragraph|(?:the|my|your) (?:answer|reply|email))s?$'
    roles: []
  - {verbs: apply, with: '\b(?:guides?|guidelines|rules|checklist|criteria|standards|signals|heuristics|principles|methodolog\w+|frameworks?|techniques|thinking)\b', roles: []}
  - {verbs: "improve, enhance, document, optimise, optimize, clean up, tidy", with: '\b(?:files?|code|codebase|readme|docs|functions?|apis?|quer(?:y|ies)|performance|coverage|prompts?|images?|builds?|modules?)\b', roles: [read, edit]}
  - verbs: modify, edit, change, update, fix, mend, repair, correct, refactor, rewrite, replace, patch, rename, remove, delete,
      add, append, insert, reformat, apply, bump, migrate, upgrade, simplify, refine, restructure, modernise, modernize, remediate, resolve, harden, instrument,
      revise, adjust, extend, redesign, rework, reorganise, reorganize, tune, polish, customise, customize,
      document, optimise, optimize, maintain, sync, annotate, clean up, prune
    roles: [read, edit]
  - {verbs: keep, with: '\b(?:current|up.to.date|in sync|updated|consistent)\b', roles: [read, edit]}
  - {verbs: format, with: '\b(?:code|files?|source)\b', roles: [read, edit]}
  - {verbs: "find, locate", with: '^\w+ (?:\S+ ){0,3}files?\b(?! (?:that|which|with|containing))', roles: [find]}
  - {verbs: "search, grep, find, locate, look for, look up, scan, scanning", roles: [search, list]}
  - {verbs: list, with: '^\w+ (?:\S+ ){0,3}(?:files|folders?|director(?:y|ies))\b', roles: [list]}
  - verbs: read, open, load, view, look, inspect, examine, analyse, analyze, review, audit, check, verify, validate, parse,
      explore, study, debug, diagnose, investigate, evaluate, assess, critique, trace, research, map, understand, proofread,
      triage, gather, ensure, make sure, design, architect, judge, grade, measure
    roles: [read, list]
  - verbs: summarise, summarize, explain, describe, compare, count, extract, identify, detect, translate, list, show, get, collect, report, flag, answer
    with: '\b(?:files?|folders?|code|codebase|repo|repository|project|logs?|docs?|documents?|modules?|source|config|bugs?|tests?|vulnerabilit\w+|secrets)\b|<file>'
    roles: [read, list]
  - {verbs: "ask, confirm, interview", roles: [ask]}
  - {verbs: "delegate, hand off, hand over, orchestrate, coordinate, dispatch", roles: [delegate]}
  - verbs: summarise, summarize, explain, describe, compare, count, extract, identify, detect, translate, list, show, report,
      suggest, recommend, propose, answer, reply, return, print, output, draft, rank, sort, group, classify, rate, score,
      decide, plan, calculate, convert, give, tell, flag, highlight, format, produce, present, estimate, think, advise, provide,
      prioritise, prioritize, brainstorm, teach, challenge, point out, categorise, categorize, outline, break down, synthesise, synthesize,
      require, refuse, treat, skip, know, cover, follow, focus, specialise, specialize, preserve, catch, surface, guide, mentor,
      clarify, decompose, determine, discover, distill, route, define, enforce, receive, accept, emit, cite, track, prevent, weigh,
      master, support, choose, collect, assign, consolidate
    roles: []

# What a title implies. An `onlooker` earns write and shell only by its own actions. A `planner` earns neither by its
# title, but does by side mentions. An `operator` keeps its shell even if it only reports.
titles:
  - kind: onlooker
    words: review, reviews, reviewer, audit, audits, auditing, auditor, analyst, analyser, analyzer, analysis, advisor, adviser,
      advisory, advice, guidance, consultant, critic, critique, evaluator, evaluation, assessment, verifier, verification,
      validator, validation, checker, inspector, scanner, judge, research, researcher, explorer, exploration, investigator,
      investigation, scout, finder, locator, search, discovery, detection, detector, plan, planner, planning, reasoning,
      mentor, tutor, coach, advocate, strategist, orchestrator, coordinator, router, triage, governance, lookup, read only
    roles: [read, list, search]
  - kind: planner
    words: architect, architecture, strategy, manager, product, owner, lead, director, scrum, security, compliance, quality,
      requirements, business, market, legal, risk, domain, subject matter, knowledge, ux, system design, threat, law, finance,
      financial, marketing, sales, medical, policy, brainstorming
    roles: [read, list, search]
  - kind: maker
    words: developer, development, dev, engineer, engineering, programmer, coder, coding, implementer, implementor,
      implementation, devops, builder, automation, tdd, resolver, resolution
    roles: [read, list, search, edit, create, shell]
  - kind: maker
    words: writer, writing, copywriter, author, authoring, editor, generator, creator, creation, documentation, documenter, scribe,
      translator, maintainer, updater, scaffolder, curator
    roles: [read, list, search, edit, create]
  - kind: maker
    words: remediation, fixer, cleanup, cleaner, refactor, refactoring, refactorer, remover, simplifier, optimizer,
      optimization, optimisation, migration, modernization, formatter
    roles: [read, list, search, edit]
  - {kind: operator, words: "debugger, debugging, troubleshooter, troubleshooting, responder", roles: [read, list, search, edit, shell]}
  - kind: operator
    words: tester, testing, runner, executor, operator, operations, git, deployment, deployer, release, sre, diagnostician, profiler,
      administrator
    roles: [read, list, shell]

description_words:
  # With no object, only these are taken for things: "reads the tests and builds", but "finds, ranks and repairs".
  nouns_too: tests, builds, changes, updates, fixes, patches, commits, releases, reports, reviews, plans, designs, records,
    stores, exports, ports, profiles, benchmarks, deploys, runs, edits, upgrades, documents, checks, audits, files, lists, maps,
    tags, labels, comments, outputs, queries, calls, flags, answers, formats, traces, views, scans, writes, reads, inserts, deletes,
    refactors, rewrites, installs, restarts, pulls, merges, adds, drafts, scores, estimates, returns, measures, groups, uses
  # With no word of `titles` beside it, such a title is of one who works in the field.
  practitioners: specialist, expert, master, pro, work
  neutral_verbs: follow, focus, specialise, specialize, cover, require, know, ensure, design, architect, preserve, apply, treat,
    skip, do not, own, handle, manage, deliver, enforce, help, support, master, work, use, keep, load, receive, take, accept
  judging_verbs: review, audit, evaluate, assess, critique, advise, judge, challenge
  saving_verbs: write, save, store, persist, export, record, scaffold, author
  # What an agent thinks or says, and does not make.
  thoughts: plan, plans, planning, strategy, strategies, review, reviews, guidance, advice, decisions, analysis, audit, audits, risk,
    risks, recommendations, approach, approaches, roadmap, roadmaps, options, questions, gaps, readiness, lookup, research,
    blueprints, details, tasks, steps, status, proposals, suggestions, patterns, issues, context, history
  programs: git, gh, npm, npx, pnpm, yarn, cargo, gradle, maven, pytest, jest, vitest, playwright, ruff, mypy, eslint, tsc, docker,
    kubectl, helm, terraform, ansible, curl, ssh, bash, shell, cli, semgrep, codeql, lighthouse

# Words that earn roles wherever they stand, unless the agent is an onlooker. <programs> stands for the list above.
mentions:
  - with: '\b(?:implement(?:ation|ing)|refactor(?:ing|s)|scaffolding|(?:schema changes|code generation)|(?<!during )(?<!normal )development|be (?:written|built|implemented|refactored|fixed|updated)|bug ?fix\w*|documentation|styling|(?:custom|modern|local|optim)i[sz]ation|configurations?|migrations?|(?<!branch )(?<!pr )creation|remediation|cleanup|maintenance)\b'
    roles: [read, list, edit, create]
  - with: '\b(?:debugging|profiling|benchmarking|(?<!recent )(?<!how )deployments?|(?:e2e|load|regression|integration) testing|tdd|test.driven|test execution|(?:tests?|builds?|ci) (?:fail(?:s|ures?|ing)?|pass(?:es)?)|failing (?:tests?|builds?)|(?:build|compil\w+) errors|git|commits|staged files|kubectl)\b|`<programs> [^`]*`|\b(?:a|an|one) (?:\S+ ){0,3}(?:pr|pull request)\b'
    roles: [shell]
  - with: '\b(?:using|via|through|with|to|wraps|drives) (?:the )?(?:\S+ ){0,2}cli\b|\bcli tools\b|\b(?:using|via|through) (?:the )?`?<programs>'
    roles: [shell]
    onlookers: true

# Words that may call for a power. Where it was not earned, the user is asked or told.
hints:
  onlookers:
    write: '\b(?:writes|creates?|(?<=, )updating|(?:and|then) (?:updates|documents|fix|fixes))\b'
    shell: '\b(?:test (?:commands|suites?)|executes?)\b|<programs>'
  others:
    write: '\b(?:(?:writ|creat|generat|updat|produc|manag|handl)(?:e|es|ing|ion)|(?:fix|edit|build|design|draft)(?:s|es|ing|er)?|owns|architect|setup|specialist|expert|work(?= in)|tester|testing)\b'
    shell: '\b(?:test(?:ed|ing| suites?)|builds? (?:errors?|tools?|systems?)|lint\w*|ci|scripts?|monitor\w*)\b|<programs>'
