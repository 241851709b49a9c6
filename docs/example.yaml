# An example configuration. Copy it to ~/.config/ncprof/config.yaml and keep what you want.
# ncprof.yaml(5) lists every key.

dedup: true
thresholds:
  time: 2ms     # hide rows that took less
  count: 2      # hide rows with fewer calls or samples, unless a row below has this many
  repeat: 2     # show "(N times)" on rows with at least this many calls

hide: ['^std::', '^__libc_']    # their self cost goes to the caller
source-dir: [src]

keys:
  quit: [q, Ctrl-C]
colors:
  hot: bold red

# What `ncprof --diff OLD NEW --check` judges.
budgets:
  - {function: '^parse_', measure: total, max-increase: 10%, min-size: 1%}
  - {function: '^malloc$', max: 15%}

# Not allowed in a folder's .ncprof.yaml.
converters:
  - {match: 'stackprof-*.dump', run: [stackprof, --stackcollapse, '{}']}
