# docker compose up -d --build                      the bot, on SQLite
# docker compose --profile postgres up -d --build   with PostgreSQL: see docs/hosting.md
services:
  wego:
    build: .
    env_file: .env
    environment:
      DATA_DIR: /data
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 45s
    logging:
      driver: local
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: wego
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, wego]
      interval: 5s
    restart: unless-stopped
    logging:
      driver: local

volumes:
  data:
  postgres:
