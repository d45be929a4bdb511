packages:
  # Listed so that changesets versions the hipts package too.
  - .
  - packages/*
  - apps/*
ignoreScripts: true
