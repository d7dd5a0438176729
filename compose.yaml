# The bot on Postgres, with the settings of .env. The database has no port outside this project.
services:
  bot:
    build: .
    restart: unless-stopped
    env_file:
      - path: .env
        required: false
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
      # The password is not in the address, where its special characters would need encoding.
      DATABASE_URL: postgres://kalah@postgres/kalah
      PGPASSWORD: ${POSTGRES_PASSWORD:-kalah}
      # The volume and the health check need these, whatever .env leaves empty or says of the host's folders.
      DATA_DIR: /data
      HTTP_PORT: ${HTTP_PORT:-9464}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: kalah
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-kalah}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "kalah"]
      interval: 5s
      retries: 20

volumes:
  data:
  postgres:
