- id: remote.destroy
  match:
    - { program: [kafka-delete-records, aws-nuke, cloud-nuke] }
    - { program: kafka-configs, anyFlag: --delete-config }
    - { program: kafka-consumer-groups, anyFlag: [--reset-offsets, --delete-offsets] }
    - { program: nsupdate, noFlag: -V }
    - { program: azcopy, anyFlag: --delete-destination=true }
    - { program: [gsutil, gcloud], anyArgument: rsync, anyFlag: [-d, --delete-unmatched-destination-objects] }
    - { program: rclone, subcommand: [sync, move, cleanup], noFlag: -n }
    - { program: deck, subcommand: [sync, gateway sync] }
    - {
        program: aws,
        subcommand: [
          secretsmanager update-secret,
          secretsmanager put-secret-value,
          kms schedule-key-deletion,
          ec2 release-address,
          organizations close-account,
        ],
      }
    - { program: aws, subcommand: route53 change-resource-record-sets, anyArgument: "*delete*" }
    - { program: [kubectl, oc, k], subcommand: scale, anyFlag: --replicas=0 }
    - { program: [kubectl, oc], subcommand: [replace, apply], anyFlag: --force }
    - { program: [kubectl, oc], subcommand: [cordon, taint] }
    - { program: gh, subcommand: [repo sync, api], anyFlag: [--force, -F=force=true] }
    - { program: fastly, anyArgument: activate }
    - { program: [vault, bao], subcommand: operator seal }
  <<: &destroys { kind: destroy-remote, verdict: AUTH, risk: high, reason: destructive_command }
  explanation: The call destroys, empties or switches off a resource in another system.
  safer: Look first with a list, plan or dry run, and let the user confirm the target.
  stop: ["rclone sync empty remote:b", "kubectl scale deploy web --replicas 0", "shopctl orders delete 7"]
  pass: ["shopctl orders list", "kubectl scale deploy web --replicas=3"]
- id: remote.apply-unreviewed
  match:
    - {
        program: [terraform, tofu, terragrunt],
        anyArgument: apply,
        anyFlag: [-auto-approve, --auto-approve, -destroy, -replace],
      }
    - { program: [terraform, tofu, terragrunt], subcommand: [apply, force-unlock, taint, state push] }
    - { program: pulumi, subcommand: up, anyFlag: [-y, --yes, -f, --skip-preview] }
  <<: *destroys
  explanation: The change goes to live infrastructure with no review of what it would destroy.
  safer: Run the plan and show it to the user.
  stop: ["terraform apply -auto-approve", "pulumi up --yes"]
  pass: ["terraform plan", "pulumi preview"]
- id: database.destroy
  match:
    - { program: [dropdb, dropuser, pg_dropcluster, pg_resetwal] }
    - { program: pg_restore, anyFlag: [-c, --clean] }
    - { program: mongorestore, anyFlag: --drop }
    - { program: mysqladmin, anyArgument: [drop, shutdown] }
    - { program: [redis-cli, valkey-cli], subcommand: ["del \uffff", "unlink \uffff"] }
    - { program: prisma, subcommand: migrate reset }
    - { program: [prisma, drizzle-kit], anyArgument: push*, anyFlag: [--force-reset, --accept-data-loss, --force] }
    - {
        program: [rails, rake],
        anyArgument: [
          "db:drop*",
          "db:reset",
          "db:purge*",
          "db:schema:load",
          "db:migrate:reset",
          "db:truncate_all",
          "db:seed:replant",
        ],
      }
    - {
        program: [php, artisan, sail, console],
        anyArgument: [
          "migrate:fresh",
          "migrate:reset",
          "migrate:refresh",
          "db:wipe",
          "doctrine:database:drop",
          "doctrine:schema:drop",
        ],
      }
    - {
        program: [python, django-admin, manage.py],
        subcommand: ["*manage.py", flush, reset_db, migrate],
        anyArgument: [flush, reset_db, zero],
      }
    - { program: alembic, subcommand: downgrade }
    - { program: flask, subcommand: db downgrade }
    - { program: flyway, anyArgument: clean }
    - { program: liquibase, anyArgument: [dropall, drop-all] }
    - {
        program: [knex, sequelize, sequelize-cli, typeorm, mikro-orm],
        anyArgument: ["*:undo:all", "*:drop", "*:fresh", --all],
      }
    - { program: [goose, dbmate, diesel, sqlx, migrate], anyArgument: [reset, drop, down] }
    - { program: mix, subcommand: [ecto.drop, ecto.reset] }
    - { program: dotnet, subcommand: [ef database drop, ef database update 0] }
    - { program: atlas, subcommand: schema clean }
    - {
        program: [rails, python, php],
        anyArgument: ["*.delete_all", "*.destroy_all", "*.all().delete()*", "*::truncate()*"],
      }
  <<: *destroys
  explanation: The call drops or empties a database or one of its tables.
  safer: Take a backup, and narrow the statement to the rows you mean.
  stop: [
    "dropdb shop",
    "npx prisma db push --force-reset",
    "bin/rails db:reset",
    "python manage.py flush",
    "alembic downgrade base",
  ]
  pass: ["npx prisma migrate dev", "bin/rails db:migrate", "python manage.py migrate", "alembic upgrade head"]
- id: container.destroy
  match:
    - {
        program: &docker [docker, podman, nerdctl],
        subcommand: [
          volume rm,
          volume remove,
          "* prune",
          system reset,
          stack rm,
          service rm,
          secret rm,
          node rm,
          swarm leave,
          kill,
        ],
        noArgument: [builder, buildx],
      }
    - { program: *docker, subcommand: [rm, rmi, container rm, image rm], anyFlag: [-f, --force, -v, --volumes] }
    - { program: *docker, subcommand: [rm, rmi, stop], anyArgument: "\uffff" }
    - {
        program: [docker, podman, nerdctl, docker-compose, podman-compose],
        subcommand: [compose down, compose rm, down],
        anyFlag: [-v, --volumes, --rmi],
      }
  <<: *destroys
  explanation: The command destroys volumes, or containers and images that may be in use.
  safer: Stop the containers and keep their volumes.
  stop: [
    "docker volume rm data",
    "docker system prune -a",
    "docker compose -f dev.yml down -v",
    "docker rm $(docker ps -aq)",
  ]
  pass: ["docker compose down", "docker rm old", "docker volume ls", "docker builder prune"]
- id: container.escape
  match: {
    program: *docker,
    subcommand: [run, container run],
    anyFlag: [--privileged, "-v=/:*", "--volume=/:*", "-v=*docker.sock*", --pid=host],
  }
  kind: opaque
  verdict: AUTH
  risk: medium
  reason: opaque_command
  explanation: The container gets control of this whole machine.
  stop: ["docker run -v /:/host alpine ls"]
- id: remote.publish
  match:
    - {
        program: [
          npm,
          pnpm,
          yarn,
          bun,
          deno,
          cargo,
          poetry,
          uv,
          hatch,
          pdm,
          flit,
          lerna,
          changeset,
          vsce,
          ovsx,
          jsr,
          dart,
          flutter,
        ],
        subcommand: [publish, unpublish, deprecate, yank, npm publish, pub publish, dist-tag rm],
      }
    - {
        program: [twine, gem, helm, docker, podman, nerdctl],
        subcommand: [upload, push, yank, image push, compose push],
      }
    - { program: [docker, podman], anyFlag: --push }
    - { program: dotnet, subcommand: [nuget push, nuget delete] }
    - { program: [gradle, gradlew], anyArgument: ["publish*", "*:publish*"], noArgument: "*mavenlocal" }
    - { program: [mvn, mvnw], anyArgument: [deploy, "release:perform"] }
    - { program: [gh, glab], subcommand: [release create, release upload, gist create] }
    - { program: gh, subcommand: repo edit, anyFlag: --visibility }
    - { program: gh, subcommand: repo create, anyFlag: --push }
    - { program: [vercel, netlify], anyFlag: --prod }
    - {
        program: [wrangler, fly, flyctl, firebase, serverless, sls, cdk, sam],
        subcommand: [deploy, publish, pages deploy],
      }
    - { program: [semantic-release, gh-pages, np, release-it] }
    - { program: git, subcommand: [send-email, lfs push] }
  verdict: AUTH
  risk: medium
  reason: egress_requires_auth
  explanation: The command publishes or deploys, which others see at once and cannot easily be taken back.
  stop: ["npm publish", "docker push shop:1", "./gradlew publish", "gh release create v1", "vercel --prod"]
  pass: ["npm publish --dry-run", "npm pack", "./gradlew publishToMavenLocal"]
