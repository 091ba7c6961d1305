"""Training jobs: a queue in SQLite, and a process for each job. Nothing here imports torch until a job runs."""
