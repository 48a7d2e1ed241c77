- names: git
  reader: git
  valued: -c --git-dir --work-tree --namespace --config-env
  options: { -C: folder }
  subcommands:
    ? >-
        add status rev-parse rev-list ls-files ls-tree ls-remote merge-base describe shortlog show-ref for-each-ref init
        cherry-pick revert remote config stash worktree reflog gc prune update-ref symbolic-ref filter-branch filter-repo
        mv archive bundle fsck format-patch name-rev notes check-ignore count-objects version help range-diff
        sparse-checkout lfs show cat-file log diff-tree subtree send-email checkout-index read-tree
    : {}
    diff blame: { valued: -S -G -L, operands: read }
    grep: { valued: -e -A -B -m, operands: text read }
    apply am: { reader: patch, operands: read }
    rebase: { valued: -X --onto, options: { -x --exec: code } }
    commit merge tag: { valued: -m --message -F --file --author --date -X, switches: --no-verify }
    bisect: { subcommands: { run: { operands: command } } }
    submodule: { subcommands: { foreach: { operands: shell } } }
    clone fetch pull: { valued: -b --branch --depth -o --origin --filter -j }
    push: {
      valued: -o --push-option --repo,
      switches: --force --force-with-lease --delete --mirror --dry-run --no-verify --prune,
    }
    reset: { switches: --hard --merge }
    clean: { valued: -e --exclude, switches: --force --dry-run }
    checkout: { valued: -b -B --orphan --conflict --pathspec-from-file, switches: --force }
    restore: { valued: -s --source --pathspec-from-file, switches: --staged --worktree }
    switch: { valued: --create --orphan, switches: --force --discard-changes }
    rm: { switches: --force --cached --dry-run }
    branch: { switches: --force --delete }
  stop: [
    "git pull",
    "git clone https://example.com/r.git",
    "git -c alias.x='reset --hard' x",
    "git show HEAD:.env",
    "git $X",
  ]
  pass: [
    "git status",
    "git commit -m 'git reset --hard'",
    "git clone . /tmp/copy",
    "git grep .env",
    "git mv README.md docs.md",
  ]
