# The bot on Postgres. DISCORD_TOKEN comes from .env. The database has no port outside this project.
services:
  bot:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
      DATABASE_URL: postgres://kalah:${POSTGRES_PASSWORD:-kalah}@postgres/kalah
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
