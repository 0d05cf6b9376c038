# See docs/hosting.md.
x-app: &app
  build: .
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    MEGAGAME_URL: https://${DOMAIN:?Set DOMAIN to the server's public name}
    DATABASE_URL: postgres://megagame:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}@postgres/megagame
    REDIS_URL: redis://redis
    # Only the proxy can reach the web processes, so the address that it reports is believed.
    FORWARDED_ALLOW_IPS: "*"
    EMAIL_HOST: ${EMAIL_HOST:-}
    EMAIL_PORT: ${EMAIL_PORT:-}
    EMAIL_HOST_USER: ${EMAIL_HOST_USER:-}
    EMAIL_HOST_PASSWORD: ${EMAIL_HOST_PASSWORD:-}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      WEB: web1:8000 web2:8000
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data, ./Caddyfile:/etc/caddy/Caddyfile:ro]
  web1: *app
  web2: *app
  worker:
    <<: *app
    command: celery -A megagame worker --concurrency=2
  beat:
    <<: *app
    command: celery -A megagame beat
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: megagame
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=megagame]
      interval: 2s
      retries: 30
    volumes: [database:/var/lib/postgresql/data]
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  certificates:
  data:
  database:
