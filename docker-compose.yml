services:
  bot:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Copy .env.example to .env and set DISCORD_TOKEN}
      DISCORD_API_URL: ${DISCORD_API_URL:-}
      DISCORD_GATEWAY_URL: ${DISCORD_GATEWAY_URL:-}
      DATABASE_URL: postgres://hivepost@database/hivepost
      # Kept out of the URL, so that it needs no escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env to a long random password}
    depends_on:
      database:
        condition: service_healthy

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
  database:
