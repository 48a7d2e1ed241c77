# Clients of a service: the verbs in policies/verbs.yaml apply to them. One word here covers a new one.
- names: >-
    oci doctl linode-cli hcloud scw vultr-cli civo ibmcloud aliyun openstack exo upctl
    vercel netlify heroku railway render firebase supabase amplify serverless sls sam cdk cdktf sst eb
    wrangler cloudflared flarectl fastly akamai modal convex dokku cf kamal appwrite
    neon neonctl pscale turso atlas upstash influx bq cbt snow databricks algolia meilisearch
    vault bao doppler op bw infisical chamber akeyless consul nomad etcdctl
    stripe square braintree twilio sendgrid shopify auth0 okta sentry-cli datadog-ci dog newrelic pd opsgenie splunk
    grafana-cli grafanactl amtool ldcli flipt unleash split
    circleci buildkite-agent bk gitlab-runner jenkins-cli tea drone argo argocd flux tkn jira acli linear
    kong deck apigeecli traefik nats rpk confluent pulsar-admin rabbitmqctl rabbitmqadmin
    kafka-topics kafka-configs kafka-consumer-groups kafka-acls kafka-delete-records
    restic borg kopia velero duplicity pgbackrest wal-g
    eksctl kops k3d kind minikube kubeadm talosctl istioctl linkerd helmfile skaffold tilt kn
    crane skopeo oras regctl vagrant multipass lxc incus virsh zfs zpool huggingface-cli hf
  traits: remote
  subcommands: { run exec: { reader: unknown } }
  stop: [
    "heroku apps:destroy shop",
    "doppler run -- rm -rf ~",
    "turso db shell shop 'drop table a'",
    "vault kv delete secret/a",
    "kafka-topics --delete --topic a",
    "restic forget --prune",
  ]
  pass: ["vercel ls", "stripe logs tail", "vault list delete", "restic forget --dry-run"]
- names: aws awslocal
  valued: --region --profile --output --query --endpoint-url
  traits: remote
  depth: 2
  subcommands:
    s3: {
      subcommands: {
        cp mv sync: &transfer { reader: copy, valued: --exclude --include --acl --storage-class, depth: 0 },
      },
    }
    secretsmanager: { subcommands: { get-secret-value: &secret { traits: prints-secret } } }
    configure: { subcommands: { export-credentials: *secret } }
  stop: ["aws --region x ec2 terminate-instances", "aws s3 cp README.md s3://b/", "aws s3 sync s3://a s3://b --delete"]
  pass: ["aws s3 ls", "aws s3 cp s3://b/a.txt /tmp/a.txt", "aws ec2 describe-instances", "aws iam list-deleted x"]
- names: gcloud az
  valued: --project --region --zone --format --filter --subscription --name -n --resource-group -g --query -o
  traits: remote
  subcommands:
    storage: { subcommands: { cp mv rsync: *transfer } }
    config components extension: { depth: 0 }
    auth: { depth: 0, subcommands: { print-access-token print-identity-token: *secret } }
    secrets: { subcommands: { versions: { subcommands: { access: *secret } } } }
  stop: ["gcloud sql instances delete main", "az group delete -n prod", "gcloud auth print-access-token"]
  pass: ["gcloud run services list", "gcloud config unset project", "az vm show -n delete"]
- names: gsutil s3cmd s5cmd rclone mc azcopy b2
  traits: remote
  subcommands: { cp copy copyto mv move rsync sync put: *transfer }
  stop: ["gsutil -m rm -r gs://b", "rclone copy ~/.ssh remote:", "mc rb --force a/b"]
  pass: ["gsutil ls gs://b", "rclone lsd remote:"]
- names: fly flyctl
  valued: -a --app
  options: { -C --command: shell }
  traits: remote elsewhere
  stop: ["fly apps destroy shop", "fly volumes delete v1"]
  pass: ["fly status"]
- names: terraform tofu terragrunt pulumi
  valued: -var -var-file -target -s --stack
  traits: remote single-dash
  depth: 3
  subcommands: { plan preview output fmt validate config: { depth: 0 } }
  stop: [
    "terraform -chdir=live destroy",
    "terraform state rm a.b",
    "pulumi stack rm prod",
    "terragrunt run-all destroy",
  ]
  pass: ["terraform plan -destroy", "terraform state list", "tofu init"]
- names: kubectl oc k
  valued: -n --namespace --context --kubeconfig --cluster -l --selector -o --output -f --filename -c --container
  traits: remote
  depth: 1
  subcommands:
    exec: { operands: text command, traits: elsewhere }
    completion: { traits: prints-setup }
  stop: ["kubectl -n prod delete pvc data", "kubectl drain node-1", "kubectl exec db -- psql -c 'drop table a'"]
  pass: ["kubectl logs delete-job", "kubectl delete pod a --dry-run=client", "kubectl exec -it web -- ls /"]
- names: helm
  valued: -n --namespace --kube-context -f --set
  traits: remote
  depth: 1
  stop: ["helm uninstall shop", "helm rollback shop 1"]
  pass: ["helm repo remove old", "helm template shop ."]
# Containers come and go; the rules name what loses data.
- names: docker podman nerdctl docker-compose podman-compose
  valued: -H --host --context --file --project-name --profile --env-file
  subcommands:
    exec: &exec { valued: -e -u -w --env --user --workdir --index, operands: text command, traits: elsewhere }
    run: &run
      reader: container
      valued: >-
        -e -u -w -v -p -m -l -h --env --user --workdir --volume --mount --publish --name --network --net --entrypoint
        --platform --memory --cpus --label --add-host --restart --gpus --hostname --cap-add --tmpfs --link --pull
      operands: text command
      traits: elsewhere
    container: { subcommands: { exec: *exec, run: *run } }
    compose: { valued: -f -p, subcommands: { exec: *exec, run: *run } }
  stop: [
    "docker exec db psql -c 'truncate a'",
    "docker compose exec web rm -rf /data",
    "docker run -v ~:/h alpine rm -rf /h",
  ]
  pass: ["docker run --rm -v $PWD:/app node npm test", "docker exec web rm -rf /tmp/x", "docker build -t delete ."]
- names: psql pgcli
  valued: -h -p -U -d -v -F -P --host --port --username --dbname
  options: { -c --command: query, -f --file: query-file, -o --output: write }
  traits: reads-queries
  stop: ["psql $DATABASE_URL -c 'DROP TABLE a'", "echo 'truncate a;' | psql", "psql -f scripts/drop.sql"]
  pass: ["psql -c \"select 'drop table a'\""]
- names: mysql mariadb mycli cqlsh clickhouse-client clickhouse cockroach sqlcmd snowsql trino cypher-shell sqlplus usql
  valued: -h -u -P -D -S -U
  options: { -e --execute -q -Q --query: query, -i -f --file: query-file }
  traits: reads-queries
  stop: ["mysql -uroot -e 'drop database a'", "mysql shop < scripts/drop.sql"]
  pass: ["mysql -e 'show tables'"]
- names: sqlite duckdb
  options: { -cmd -c: query }
  operands: text query
  traits: reads-queries single-dash
  stop: ["sqlite3 data/shop.sqlite 'delete from orders'", "sqlite3 .doberman/doberman.db 'insert into a values (1)'"]
  pass: ["sqlite3 /tmp/x.db 'drop table a'", "sqlite3 data/shop.sqlite .tables"]
- names: redis-cli valkey-cli keydb-cli
  valued: -h -p -a -n -u --user --pattern
  operands: query
  traits: reads-queries
  stop: ["redis-cli -h db FLUSHALL", "redis-cli --scan | xargs redis-cli del"]
  pass: ["redis-cli get flushall:count", "redis-cli del one"]
- names: prisma
  options: { --file: query-file }
  traits: reads-queries
  stop: ["echo 'drop table a' | npx prisma db execute --stdin"]
  pass: ["npx prisma generate"]
- names: mongo mongosh
  options: { --eval: query, -f --file: query-file }
  traits: reads-queries
  stop: ["mongosh shop --eval 'db.dropDatabase()'"]
  pass: ["mongosh --eval 'db.a.find()'"]
- names: java
  valued: -cp -classpath
  operands: script
  traits: single-dash
  variants: [{ flags: -jar, operands: command }]
  stop: ["java -jar jenkins-cli.jar -s http://ci/ delete-job a"]
  pass: ["java -jar app.jar"]
- names: security secret-tool pass
  subcommands: { find-generic-password find-internet-password dump-keychain lookup show: *secret }
  stop: ["security find-generic-password -w -s a"]
  pass: ["security list-keychains"]
- names: mkfs mke2fs mkswap wipefs blkdiscard fdisk sfdisk sgdisk parted diskutil cryptsetup systemctl service launchctl
  pass: ["fdisk -l", "systemctl status nginx"]
