# Put POSTGRES_PASSWORD, of letters and digits, and any TODO_AI_* settings in .env. See docs/running.md.
x-app: &app
  build: .
  restart: unless-stopped
  stop_grace_period: 60s
  env_file: [.env]
  environment:
    TODO_AI_DATA_DIR: /data
    TODO_AI_DATABASE_URL: postgresql://todo:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/todo
    TODO_AI_REDIS_URL: redis://redis:6379/0
    TODO_AI_BASE_URL: ${TODO_AI_BASE_URL:-http://localhost:8000}
    # A proxy on the host arrives from Docker's own network.
    TODO_AI_TRUSTED_PROXIES: ${TODO_AI_TRUSTED_PROXIES:-172.16.0.0/12}
  # It holds the secret key, which all of them share.
  volumes: [data:/data]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  web:
    <<: *app
    command: [web, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]

  scheduler:
    <<: *app
    command: [scheduler]
    healthcheck: { disable: true }

  worker:
    <<: *app
    command: [worker]
    healthcheck: { disable: true }

  migrate:
    <<: *app
    command: [migrate]
    restart: "no"
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: todo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, todo]
      interval: 2s
      retries: 60

  # It keeps nothing that the database does not.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
