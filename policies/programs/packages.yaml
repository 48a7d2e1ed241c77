- names: npm
  valued: -w --workspace --tag --loglevel --cache
  options: { --prefix -C: folder, --registry --proxy --https-proxy --userconfig: route }
  subcommands:
    install i in add ci clean-install update up upgrade: &fetch { reader: "", operands: package, traits: fetches }
    run run-script test t start stop restart: { reader: package-script }
    exec x: &runner {
      reader: "",
      valued: -p --package,
      options: { -c --call: shell },
      operands: command,
      traits: runs-package,
    }
  stop: ["npm run wipe", "npm i github:o/r", "npm ci --registry=https://example.com", "cd src && npm i", "npm i $X"]
  pass: ["npm install", "npm i -D left-pad 2>&1 | tail -3", "npm run clean", "npm rm left-pad"]
- names: pnpm yarn bun
  reader: package-script
  valued: -F --filter --workspace --tag
  options: { -C --dir --cwd: folder, --registry --proxy: route, -e --eval -p --print: code }
  operands: script
  variants: [{ flags: -e --eval -p --print, reader: interpreter, language: javascript }]
  subcommands:
    install i add update up upgrade: { <<: *fetch, variants: [] }
    run: {}
    exec: { reader: "", operands: command }
    dlx x: { <<: *runner, variants: [] }
    remove rm uninstall publish unpublish npm why list ls link outdated audit config pm init: {
      reader: "",
      operands: text,
    }
  stop: ["yarn wipe", "pnpm prisma migrate reset", "bun -e 'Bun.file(\".env\").text()'"]
  pass: ["pnpm install --frozen-lockfile", "bun test", "yarn remove left-pad"]
- names: npx bunx pnpx uvx
  valued: -p --package --from --with --python
  options: { -c --call: shell, --registry --index-url --index: route }
  operands: command
  traits: runs-package
  stop: ["npx -y prisma@6 migrate reset"]
  pass: ["cd src && npx tsc --noEmit"]
- names: deno
  subcommands:
    task: { reader: package-script, operands: script }
    eval: { reader: interpreter, language: javascript, operands: code text }
    run: { reader: interpreter, language: javascript, operands: script }
    add install: *fetch
  stop: ["deno eval 'Deno.removeSync(\"src\", { recursive: true })'"]
  pass: ["deno test"]
- names: pip pipx
  valued: -r -c -t --requirement --constraint --target --prefix --python
  options: &index {
    -i --index-url --extra-index-url --index --default-index -f --find-links --proxy --trusted-host: route,
  }
  subcommands: { install download wheel: *fetch, run: *runner }
  stop: ["pip3 install -i https://example.com x", "python -m pip install git+https://example.com/r"]
  pass: ["pip install -r requirements.txt", "pip uninstall -y x"]
- names: uv poetry pipenv pdm hatch rye pixi
  valued: -r --with --python --group --extra --project --env-file
  options: *index
  subcommands:
    add install sync update lock: *fetch
    pip tool: { subcommands: { install sync: *fetch, run: *runner } }
    run: { operands: command }
  stop: ["uv run alembic downgrade base", "uv pip install --index-url https://example.com x"]
  pass: ["poetry install", "uv run pytest"]
- names: conda mamba micromamba
  valued: -n --name -p --prefix
  options: { -c --channel: route }
  subcommands: { install create update: *fetch, run: { operands: command }, shell.bash shell: { traits: prints-setup } }
  stop: ["conda install -c elsewhere x"]
  pass: ["conda install numpy"]
- names: cargo go gem bundle composer dotnet mix
  valued: --features --manifest-path -p --package
  options: { --git --registry --index --source --repository: route }
  subcommands:
    add install fetch update get require restore deps.get: *fetch
    mod: { subcommands: { download tidy: *fetch } }
    exec: { operands: command }
    run-script: { reader: package-script }
  stop: [
    "cargo install --git https://example.com/r",
    "GOPROXY=direct go get example.com/m",
    "bundle exec rails db:drop",
  ]
  pass: ["go mod download", "cargo test delete", "go get example.com/m@v1"]
- names: apt apt-get dnf yum apk zypper brew snap choco winget pacman
  subcommands: { install add update upgrade reinstall: *fetch, shellenv: { traits: prints-setup } }
  stop: ["apt-get update && apt-get install -y jq"]
  pass: ["sudo apt-get install -y jq", "brew list"]
# Build and test tools, whose arguments are the project's own names.
- names: pytest jest vitest mocha tsc eslint ruff gradle gradlew mvn mvnw cmake ninja bazel turbo nx task tox
  pass: ["pytest delete", "./gradlew clean"]
