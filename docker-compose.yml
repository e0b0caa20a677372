x-bot: &bot
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  volumes:
    - backups:/data
  depends_on:
    database:
      condition: service_healthy

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Copy .env.example to .env and set DISCORD_TOKEN}
  DISCORD_API_URL: ${DISCORD_API_URL:-}
  DISCORD_GATEWAY_URL: ${DISCORD_GATEWAY_URL:-}
  DATABASE_URL: postgres://hivepost@database/hivepost
  # Kept out of the URL, so that it needs no escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env to a long random password}
  HIVEPOST_COMMANDS_PER_MINUTE: ${HIVEPOST_COMMANDS_PER_MINUTE:-}
  HIVEPOST_SHARD_COUNT: ${HIVEPOST_SHARD_COUNT:-}
  HIVEPOST_METRICS_PORT: ${HIVEPOST_METRICS_PORT:-}
  # For other containers. No port is published.
  HIVEPOST_METRICS_HOST: 0.0.0.0

services:
  bot:
    <<: *bot
    environment:
      <<: *settings
      HIVEPOST_SHARDS: ${HIVEPOST_SHARDS:-}

  # A second process, for the shards that the first leaves. See docs/hosting.md.
  bot-2:
    <<: *bot
    profiles: [sharded]
    environment:
      <<: *settings
      HIVEPOST_SHARDS: ${SECOND_SHARDS:-1}

  database:
    image: postgres:18
    restart: unless-stopped
    # The detail lines of an error quote whole rows, and rows hold dice secrets.
    command: [postgres, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: hivepost
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the image's first-run server answers on its socket before it is ready.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hivepost]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  backups:
  database:
