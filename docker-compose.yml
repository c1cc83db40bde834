# Put SECRET_KEY, POSTGRES_PASSWORD and SITE_URL in a file called .env; see docs/operations.md.

x-aftermath: &aftermath
  build: .
  environment:
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY to 50 or more random characters}
    DATABASE_URL: postgres://aftermath:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}@postgres:5432/aftermath
    REDIS_URL: redis://redis:6379/0
    SITE_URL: ${SITE_URL:?Set SITE_URL to the address of the site}
    SIGN_UP: ${SIGN_UP:-open}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    AFTERMATH_PROXIES: ${AFTERMATH_PROXIES:-}
    DISCORD_CLIENT_ID: ${DISCORD_CLIENT_ID:-}
    DISCORD_CLIENT_SECRET: ${DISCORD_CLIENT_SECRET:-}
    WEBHOOK_ORIGINS: ${WEBHOOK_ORIGINS:-}
  volumes:
    - data:/data
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-patiently: &patiently
  interval: 30s
  timeout: 15s
  start_period: 60s

services:
  migrate:
    <<: *aftermath
    command: [aftermath, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *aftermath
    command: [aftermath, serve, --no-migrate, --workers, "2", --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *patiently
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *aftermath
    command: [aftermath, worker]
    healthcheck:
      <<: *patiently
      test: [CMD, celery, --app, config, inspect, ping, --timeout, "5"]

  beat:
    <<: *aftermath
    command: [aftermath, beat]
    healthcheck:
      <<: *patiently
      test: [CMD, aftermath, heartbeat]

  # Only with --profile https. It gets and renews the certificate for SITE_URL.
  caddy:
    image: caddy:2
    profiles: [https]
    command: [caddy, reverse-proxy, --from, "${SITE_URL:?Set SITE_URL to the address of the site}", --to, "web:8000"]
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data
    restart: unless-stopped
    depends_on:
      - web

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: aftermath
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, aftermath]
      interval: 5s
      retries: 12

  # It needs no volume: every job is a row in PostgreSQL first.
  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  data:
  postgres:
