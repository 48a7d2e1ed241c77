# Patterns are read as in a user's role.yaml: a name starts at the repo root, and `*.ext` or `**/name` is at any depth.
# Suspicious beats allowed, and a path that matches neither is suspicious. A test runs `stop` and `pass` as writes.
default:
  allowed:
    - "*.{ts,tsx,mts,cts,js,jsx,mjs,cjs,vue,svelte,astro,html,css,scss,sass,less,svg,py,pyi,ipynb,rb,erb,php,go,rs,zig}"
    - "*.{c,h,cc,cpp,hpp,cs,fs,java,kt,kts,scala,groovy,clj,swift,m,mm,dart,ex,exs,erl,hs,ml,lua,pl,r,jl,sh,sql}"
    - "*.{json,jsonc,yaml,yml,toml,ini,cfg,conf,xml,properties,gradle,csproj,cmake,lock,mod,sum,proto,graphql}"
    - "*.{md,mdx,rst,txt,adoc,csv,snap}"
    - "**/{makefile,gemfile,rakefile,readme,license,changelog,.gitignore,.editorconfig,.prettierrc,.env.example}"
  suspicious:
    - &ci "**/{.github/workflows,.circleci,.gitlab-ci.yml,jenkinsfile,jenkinsfile.*,azure-pipelines.yml,azure-pipelines.yaml}"
    - "**/infra"
    - "**/migrations"
  stop: [infra/main.yaml, migrations/001.sql, app/migrations/002.py, .gitlab-ci.yml, Jenkinsfile, data/blob.xyz]
  pass: [src/app.ts, main.py, deep/er/lib.rs, package.json, docs/guide.md, tests/a.test.js, Makefile, .gitignore]
frontend:
  allowed: [frontend, public, src/components, src/pages, src/styles, "*.css", "*.scss"]
  suspicious: [backend, api, server, src/server, infra, *ci]
  stop: [backend/app.py, backend/site.css, src/server/index.ts, scripts/build.sh]
  pass: [frontend/src/api/client.ts, src/components/Button.tsx, theme.css, lib/theme.scss]
backend:
  allowed: [backend, api, server, src/server, migrations]
  suspicious: [frontend, infra, *ci]
  stop: [frontend/app.tsx, infra/main.tf, README.md]
  pass: [backend/app.py, src/server/index.ts]
fullstack:
  allowed: [frontend, backend, api, server, src, public, migrations]
  suspicious: [infra, *ci]
  stop: [infra/main.tf, backend/Jenkinsfile]
  pass: [frontend/app.tsx, backend/app.py, src/index.ts]
devops:
  allowed: [infra, deploy, docker, "**/dockerfile", "*.tf"]
  suspicious: [backend, frontend, src]
  stop: [src/index.ts, backend/Dockerfile]
  pass: [deploy/app.yaml, Dockerfile, modules/net/main.tf]
docs:
  allowed: [docs, "*.md", "*.mdx", "*.rst"]
  suspicious: [src, backend, frontend, infra, *ci]
  stop: [src/README.md, package.json]
  pass: [README.md, docs/logo.png]
test:
  allowed: [tests, test, "**/__tests__", "*_test.py", "*.test.ts", "*.spec.ts"]
  suspicious: [src, backend, frontend, infra]
  stop: [src/index.ts, README.md]
  pass: [tests/data.json, lib/__tests__/a.js, lib/cart.spec.ts]
