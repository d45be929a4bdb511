packages:
  - packages/*
  - apps/*
ignoreScripts: true
