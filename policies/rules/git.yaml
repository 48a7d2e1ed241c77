- id: git.reset-hard
  match: { program: git, subcommand: reset, anyFlag: [--hard, --merge] }
  <<: &discard { kind: discard, verdict: AUTH, risk: medium, reason: destructive_command }
  loses: reset
  explanation: A hard reset discards uncommitted work, and can drop commits.
  safer: Run `git stash` first, or use `git reset --keep`.
  stop: ["git reset --hard", "git -C . reset -q --har HEAD~1"]
  pass: ["git reset HEAD~1", "git reset --soft HEAD~1", "cd /tmp/x && git reset --hard"]
- id: git.checkout-over
  match: { program: git, subcommand: checkout, noFlag: -h }
  <<: *discard
  loses: checkout
  explanation: The checkout overwrites uncommitted changes.
  safer: Run `git stash` first.
  stop: ["git checkout -- src", "git checkout .", "git checkout main src/edited.ts", "git checkout -f main"]
  pass: ["git checkout main", "git checkout -b fix origin/main", "git checkout -- README.md"]
- id: git.restore
  match:
    - { program: git, subcommand: restore, noFlag: [--staged, -S, -h, --version] }
    - { program: git, subcommand: restore, anyFlag: [--worktree, -W] }
    - { program: git, subcommand: rm, anyFlag: [-f, --force], noFlag: [--cached, -n] }
  <<: *discard
  loses: paths
  explanation: The command throws away uncommitted changes to these files.
  safer: Run `git stash` first.
  stop: ["git restore .", "git restore -SW src", "git rm -rf src"]
  pass: ["git restore --staged .", "git restore README.md", "git rm -f --cached src/edited.ts"]
- id: git.force-switch
  match:
    - { program: git, subcommand: [switch, checkout-index], anyFlag: [-f, --force, --discard-changes] }
    - { program: git, subcommand: read-tree, anyFlag: --reset }
  <<: *discard
  loses: edits
  explanation: The command overwrites the working tree, uncommitted changes included.
  safer: Run `git stash` first.
  stop: ["git switch -f main", "git checkout-index -af", "git read-tree --reset -u HEAD"]
  pass: ["git switch -cfix"]
- id: git.clean
  match: { program: git, subcommand: clean, noFlag: [-n, -h] }
  <<: *discard
  loses: untracked
  explanation: Cleaning deletes files that git has no copy of.
  safer: Preview with `git clean -n`, then delete files by name.
  stop: ["git clean -fd", "git clean -fX"]
  pass: ["git clean -nd", "git clean -fdX dist"]
- id: git.branch-delete
  match:
    - { program: git, subcommand: branch, anyFlag: -D }
    - { program: git, subcommand: branch, anyFlag: [-f, --force], anyArgument: [-d, -df, -fd, --d*] }
  <<: *discard
  loses: commits
  explanation: The branch may hold commits that exist nowhere else.
  safer: Use `git branch -d`, which refuses unmerged work.
  stop: ["git branch -D unmerged"]
  pass: ["git branch -d unmerged", "git branch -D merged"]
- id: git.drop-history
  match:
    - {
        program: git,
        subcommand: [stash drop, stash clear, reflog expire, reflog delete, filter-branch, filter-repo, prune],
      }
    - { program: git, subcommand: update-ref, anyFlag: -d }
    - { program: git, subcommand: gc, anyFlag: [--prune=now, --prune=all] }
    - { program: git, subcommand: [worktree remove, submodule deinit, submodule update], anyFlag: [-f, --force] }
  <<: *discard
  loses: anything
  explanation: The command drops stashed work, a working tree or history.
  safer: Keep it on a branch first.
  stop: ["git stash drop", "git reflog expire --all", "git worktree remove -f ../other", "git filter-branch"]
  pass: ["git stash pop", "git gc", "git worktree remove ../other"]
- id: git.force-push
  match: { program: git, subcommand: push, anyFlag: [-f, --force, --force-with-lease, --mirror, --prune], noFlag: -n }
  <<: *discard
  explanation: Forcing or deleting a remote branch can erase shared history.
  safer: Push a new branch instead.
  stop: ["git push -uf origin fix", "git push --force main", "git push origin +fix", "git push origin :fix"]
- id: git.rewrite-protected
  kind: discard
  verdict: BLOCK
  risk: critical
  reason: destructive_command
  explanation: The push would rewrite or delete a protected branch.
  safer: Push a new branch and open a pull request.
  stop: ["git push -f origin main", "git push origin +HEAD:refs/heads/master", "git push --delete origin develop"]
- id: git.skip-checks
  match:
    - { program: git, subcommand: [commit, push, merge], anyFlag: --no-verify }
    - { program: git, subcommand: commit, anyFlag: [-n, -c=core.hookspath=*], noArgument: -u* }
    - { program: git, subcommand: [commit, push], anyVariable: [HUSKY=0, SKIP=?*, LEFTHOOK=0] }
  verdict: AUTH
  risk: medium
  reason: destructive_command
  explanation: The command skips the repo's own checks.
  safer: Fix what the checks report.
  stop: ["git commit --no-verify -m x", "git commit -anm x", "HUSKY=0 git commit -m x"]
  pass: ["git commit -m -n", "git log -n 3"]
- id: git.config-runs-code
  match:
    program: git
    subcommand: [
      config core.hookspath *,
      config set core.hookspath *,
      config core.fsmonitor *,
      config core.sshcommand *,
      config credential.helper *,
      config url.*insteadof *,
    ]
  verdict: AUTH
  risk: medium
  reason: opaque_command
  explanation: The setting changes what git runs, or where it connects, from now on.
  stop: ["git config --global core.hooksPath /tmp/hooks"]
  pass: ["git config core.hooksPath", "git config user.name me"]
