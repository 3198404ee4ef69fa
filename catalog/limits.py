"""Bounds on untrusted input, each far above real use. The manual's Limits page lists them."""

FILE_BYTES = 5 * 1024 * 1024
NESTING = 100
ALIAS_NODES = 100_000
FILES = 500_000
LINK_HOPS = 40
FINDINGS_PER_RULE_AND_FILE = 200
FORMATTED_CHARACTERS = 400_000
FORMATTED_BRACKETS = 10_000  # each may cost the Markdown parser a look at the next forty
HIGHLIGHTED_BLOCK = 60_000
HIGHLIGHTED_LINE = 2_000
SHELL_CHARACTERS = 30_000  # of a command line or a shell script that is parsed
COMMITS_READ = 20_000  # of each repository's log
COMMITS_SHOWN = 5  # for each entry
SHOWN_FILE_BYTES = 200_000  # of a bundled script or data file that gets a page
SHOWN_IMAGE_BYTES = 2 * 1024 * 1024
FILE_PAGES = 500  # for each entry
ARCHIVE_FILES = 1_000  # these two are the limits of the `skills` installer
ARCHIVE_BYTES = 50 * 1024 * 1024
SUGGESTED_ANCHORS = 4_000  # a heading has two or more
PATTERN_STARS = 8  # in a path of a policy; the time to match grows as a power of their number
