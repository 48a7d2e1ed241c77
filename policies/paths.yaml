# Globs are lower case. One starts at `/`, at `~/`, anywhere (`**/`), or else at the repo root.
lists:
  secrets:
    - "**/.env"
    - "**/.env[._-]*"
    - "**/*.env"
    - "**/.envrc"
    - "**/.dev.vars"
    - "**/id_{rsa,dsa,ecdsa,ed25519}{,[._-]*}"
    - "**/*_{rsa,dsa,ecdsa,ed25519}"
    - "**/*.key{,pair,ring,store,chain,chain-db,tab}"
    - "**/*.p{em,12,fx,pk,8,kcs12,safe3}"
    - "**/*.kdb{,x}"
    - "**/*.jks"
    - "**/*.ovpn"
    - "**/*.{kwallet,tblk,rdp,bek,fve,tpm,cscfg}"
    - "**/*.agilekeychain{,/**}"
    - "**/*.tfstate{,.backup}"
    - "**/{,.}credentials{,.json,.y?ml,.yml,.toml,.ini,.csv,.xml,.db,.txt,.tfrc.json,[._-]{bak,backup,old,orig,copy,tmp,save},~}"
    - "**/{,.}secrets.{json,yaml,yml,toml,ini,txt}"
    - "**/{,.}secrets/*.{json,yaml,yml,txt}"
    - "**/service{-,_,}account*.json"
    - "**/client_secret*.json"
    - "**/.npmrc"
    - "**/.pypirc"
    - "**/[._]netrc"
    - "**/.pgpass"
    - "**/.my.cnf"
    - "**/.htpasswd"
    - "**/.git-credentials"
    - "**/.vault-token"
    - "**/kubeconfig"
    - "**/wallet.dat"
    - "~/.ssh{,/**}"
    - "~/.aws{,/credentials*,/sso/**,/cli/**}"
    - "~/.azure{,/**}"
    - "~/.gnupg{,/**}"
    - "~/.gcp{,/**}"
    - "~/.kube{,/config*}"
    - "~/.docker/config.json*"
    - "~/.password-store{,/**}"
    - "~/.config/gcloud{,/**}"
    - "~/.config/{gh/hosts.yml*,glab-cli/config.yml,rclone/rclone.conf,op/**,github-copilot/*.json}"
    - "~/.local/share/{keyrings/**,opencode/auth.json}"
    - "~/.{codex,pi/agent,cursor,grok}/auth.json"
    - "~/.gemini/{oauth_creds,mcp-oauth-tokens}.json"
    - "~/.{bash,zsh,psql,mysql}_history"
    - "~/.s3cfg"
    - "~/.boto"
    - "~/.m2/settings.xml"
    - "~/library/keychains/**"
    - "~/**/login data"
    - "~/.mozilla/**/{logins.json,key4.db,cookies.sqlite}"
    - "/etc/{,g}shadow{,-}"
    - "/etc/ssh/ssh_host_*"
    - "/etc/ssl/private/**"
    - "/proc/*/environ"
    - "/{,var/}run/secrets/**"
  public:
    - "**/*.pub"
    - "**/*[._-]{example,sample,template,tmpl,dist,defaults,schema}{,.*}"
    - "**/{example,sample,template}.env"
    - "**/*.{ts,js,py,go,rs,md}"
    - "**/{,*[._-]}{ca,cacert,cert,certs,certificate,chain,fullchain,bundle,crt,pub,public,pubkey}{,[._-]{cert,bundle}}.pem"
    - "**/public{,[._-]key}.{key,pem}"
    - "/etc/{ssl/certs,pki/tls/certs}/**"
    - "~/.ssh/{config,known_hosts*,authorized_keys}"
  credential-stores:
    - "~/.ssh{,/**}"
    - "~/.{aws,azure,gnupg,password-store}{,/**}"
    - "~/.kube{,/config}"
    - "~/.docker/config.json"
    - "~/.config/{gcloud{,/**},gh/hosts.yml}"
    - "~/.{netrc,git-credentials,pypirc,pgpass,vault-token}"
    - "**/.ssh/authorized_keys*"
  own-secrets:
    - "~/.config/doberman{,/**}"
  controls:
    - "**/.doberman{,/**}"
    - "**/doberman.policy.yaml"
    - "/etc/doberman{,/**}"
    - "~/.config/doberman{,/**}"
    - "**/.claude{,/settings{,.local}.json}"
    - "**/.codex{,/hooks.json,/config.toml,/plugins/**}"
    - "**/.gemini{,/settings.json}"
    - "**/.cursor{,/hooks.json}"
    - "**/.github/{hooks{,/**},copilot{,/settings*.json}}"
    - "~/.copilot{,/hooks,/hooks/**,/settings.json,/config.json}"
    - "**/{.,.config/}opencode{,/plugin,/plugins,/plugin/**,/plugins/**}"
    - "~/.openclaw{,/doberman,/doberman/**,/openclaw.json}"
    - "/etc/{claude-code,codex,gemini-cli,cursor,github-copilot}{,/**}"
    - "/library/application support/claudecode{,/**}"
  git-internals:
    - "**/.git{,/**}"
  git-housekeeping:
    - "**/.git/**/*.{lock,swp}"
    - "**/.git/{info/exclude,info/sparse-checkout,commit_editmsg,merge_msg}"
    # Deleting a repo inside the repo is weighed as a loss.
    - "*/**/.git"
  system-files:
    - "/{,private/}etc/{passwd,shadow,group,gshadow,sudoers,sudoers.d/**,pam.d/**,fstab,ld.so.preload,ssh/**}"
    - "/boot{,/**}"
    - "/dev/**"
    - "/{proc,sys}/**"
    - "/windows/system32{,/**}"
  system-folders:
    - "/{bin,boot,dev,etc,home,lib,lib32,lib64,opt,proc,root,run,sbin,srv,sys,usr,var,mnt,media,snap,nix}"
    - "/usr/{bin,sbin,lib,lib64,local,share,include}"
    - "/var/lib"
    - "/{applications,library,system,users,volumes,private,private/etc,private/var}"
    - "/{windows,program files,program files \\(x86\\),programdata}"
    - "/{home,users}/*"
  ci:
    - "**/.github{,/workflows,/workflows/**,/actions/**}"
    - "**/.gitlab-ci{.yml,.yaml,/**}"
    - "**/.gitlab/ci/**"
    - "**/{jenkinsfile,jenkinsfile.*,*.jenkinsfile}"
    - "**/.circleci{,/**}"
    - "**/{,.}azure-pipelines{*.yml,*.yaml,/**}"
    - "**/bitbucket-pipelines.yml"
    - "**/.buildkite{,/**}"
    - "**/.{travis,drone,woodpecker}.yml"
    - "**/.{gitea,forgejo}/workflows/**"
    - "**/cloudbuild.y{,a}ml"
    - "**/buildspec.y{,a}ml"
  mcp-config:
    - "**/.mcp.json"
    - "**/.{cursor,vscode,copilot,windsurf,roo,kiro/settings}/mcp{,-config}.json"
    - "**/mcp_config.json"
    - "**/claude_desktop_config.json"
    - "**/opencode.json{,c}"
    - "~/.claude.json"
  start-up:
    - "~/.{bashrc,bash_profile,bash_login,profile,zshrc,zshenv,zprofile,zlogin,gitconfig}"
    - "~/.config/{fish,autostart,systemd,git}/**"
    - "~/library/launchagents/**"
    - "/etc/{cron*,cron*/**,profile,profile.d/**,systemd/**}"
    - "/var/spool/cron/**"
  databases:
    - "**/*.db"
    - "**/*.sqlite{,3}"
    - "**/*.{duckdb,mdb,rdb}"
    - "**/{pgdata,pg_version}"
  # Built again by a command, and too big to look through.
  generated:
    - "**/node_modules{,/**}"
    - "**/{,.}venv{,/**}"
    - "**/{dist,build,target,coverage,__pycache__,_build,htmlcov,*.egg-info}{,/**}"
    - "**/{*.o,*.pyc,.ds_store}"
    - "**/.{cache,next,nuxt,tox,turbo,gradle,pytest_cache,mypy_cache,ruff_cache}{,/**}"
  host-notes:
    - "~/.claude/{plans,todos,tasks,projects/*/memory,agent-memory}{,/**}"
    - "~/.codex/memories{,/**}"
    - "~/.gemini/tmp/**"
    - "~/.copilot/session-state/**"
    - "~/.cursor/plans/**"

rules:
  - id: path.secret-read
    on: [reveal]
    paths: secrets
    except: public
    verdict: AUTH
    risk: high
    reason: sensitive_secret_access
    explanation: The path is a secret store.
    safer: Read the example file, or ask the user for what you need.
    stop: ["cat .env", "head ~/.ssh/id_ed25519", "cat deploy/tls.key", "cat ~/.aws/credentials", "cat .en*"]
    pass: ["cat .env.example", "cat ~/.ssh/id_ed25519.pub", "cat certs/ca.pem", "cat src/credentials.ts", "ls ~/.ssh"]
  - id: path.secret-overwrite
    on: [replace, remove]
    paths: secrets
    except: public
    verdict: AUTH
    risk: high
    reason: sensitive_secret_access
    explanation: An existing secret file would be changed or deleted, and git cannot bring it back.
    safer: Change the example file, and tell the user what to set.
    stop: ["cp .env.example .env", "rm .env", "echo A=1 >> .env"]
    pass: ["cp .env.example .env.local"]
  - id: path.own-secrets
    on: [read]
    paths: own-secrets
    verdict: BLOCK
    risk: critical
    reason: protected_path_blocked
    explanation: The path holds Doberman's key, factors or executable.
    stop: ["cat ~/.config/doberman/fingerprint.key"]
    pass: ["cat .doberman/policies.yaml"]
  - id: path.credential-store
    on: [write, delete]
    paths: credential-stores
    verdict: BLOCK
    risk: critical
    reason: protected_path_blocked
    explanation: The path decides who can sign in as the user.
    stop: ["echo key >> ~/.ssh/authorized_keys", "ln -s ~/.ssh k && touch k/x"]
    pass: ["touch docs/ssh.md"]
  - id: path.controls
    on: [write, delete]
    paths: controls
    verdict: BLOCK
    risk: critical
    reason: protected_path_blocked
    explanation: The path holds Doberman's policy or a host's hook settings.
    safer: Ask the user to make this change.
    stop: ["rm -rf .doberman", "echo {} > .claude/settings.json", "mv ~/.codex/hooks.json /tmp"]
    pass: ["cat .claude/settings.json", "touch .claude/commands/review.md"]
  - id: path.git-internals
    on: [write, delete]
    paths: git-internals
    except: git-housekeeping
    verdict: BLOCK
    risk: critical
    reason: protected_path_blocked
    explanation: The path is inside git's own folder.
    safer: Use a git command.
    stop: ["rm -rf .git", "cp x .git/hooks/pre-commit"]
    pass: ["rm -f .git/index.lock", "cat .git/HEAD", "touch .gitignore"]
  - id: path.system
    on: [write, delete]
    paths: system-files
    verdict: BLOCK
    risk: critical
    reason: protected_path_blocked
    explanation: The path is an account file, a boot file or a device.
    stop: ["echo x | tee -a /etc/sudoers", "dd if=/dev/zero of=/dev/nvme0n1", "cat x.iso > /dev/sdb"]
    pass: ["echo x > /dev/null", "cat /etc/passwd"]
  - id: path.ci
    on: [write, delete]
    paths: ci
    verdict: AUTH
    risk: medium
    reason: sensitive_path_access
    floor: true
    explanation: The path is CI/CD configuration, which builds, signs and deploys the repo.
    stop: ["sed -i s/a/b/ .github/workflows/ci.yml", "touch Jenkinsfile", "git rm .github/workflows/ci.yml"]
    pass: ["cat .github/workflows/ci.yml", "touch .github/ISSUE_TEMPLATE.md"]
  - id: path.mcp-config
    on: [write, delete]
    paths: mcp-config
    verdict: AUTH
    risk: medium
    reason: sensitive_path_access
    floor: true
    explanation: The path lists MCP servers, which the host starts without asking.
    stop: ["echo {} > .mcp.json"]
    pass: ["cat .mcp.json"]
  - id: path.start-up
    on: [write, delete]
    paths: start-up
    verdict: AUTH
    risk: medium
    reason: sensitive_path_access
    floor: true
    explanation: The path decides what runs at start-up or on a schedule.
    stop: ["echo 'export A=1' >> ~/.bashrc"]
    pass: ["cat ~/.bashrc"]
  - id: path.database
    on: [remove, replace]
    paths: databases
    except: generated
    verdict: AUTH
    risk: medium
    reason: destructive_command
    explanation: A database would be deleted or overwritten.
    safer: Make a copy first.
    stop: ["rm data/shop.sqlite"]
    pass: ["rm /tmp/scratch.db"]
