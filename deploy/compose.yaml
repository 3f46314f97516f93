# PostgreSQL, Redis, two web processes, a worker and daily backups, behind the machine's own Caddy.
# Put SCHOOLGAMES_PUBLIC_URL and POSTGRES_PASSWORD (letters and digits) in deploy/.env, and
# for mail EMAIL_URL, in single quotes.
name: schoolgames

x-schoolgames: &schoolgames
  build: { context: .., dockerfile: deploy/Dockerfile }
  pull_policy: build # or `up` would keep the image of the version before
  restart: unless-stopped
  init: true
  volumes: [data:/data]
  environment:
    SCHOOLGAMES_PUBLIC_URL: ${SCHOOLGAMES_PUBLIC_URL:?set it in deploy/.env}
    DATABASE_URL: postgresql://schoolgames:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/schoolgames
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    SCHOOLGAMES_MAIL_FROM: ${SCHOOLGAMES_MAIL_FROM:-}
    SCHOOLGAMES_SECRET_KEY: ${SCHOOLGAMES_SECRET_KEY:-}
    SCHOOLGAMES_BOT_PACE: ${SCHOOLGAMES_BOT_PACE:-}
    SCHOOLGAMES_API_RATE: ${SCHOOLGAMES_API_RATE:-}
    FORWARDED_ALLOW_IPS: "*" # safe only because the port below is on loopback
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *schoolgames
    command: serve --host 0.0.0.0 --workers 2 --no-worker
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *schoolgames
    command: worker
  backup: # into /data/backups, where the worker expires them
    <<: *schoolgames
    entrypoint: ["sh", "-c"]
    command: ["while true; do schoolgames backup && sleep 1d || sleep 1m; done"]
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: schoolgames
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username schoolgames
      interval: 3s
      retries: 20
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # it holds nothing that must last

volumes:
  data:
  postgres:
