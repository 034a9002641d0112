# One container, with its games and backups in a volume. docs/hosting.md explains.
# For the link to the host's page: docker compose exec passgo passgo admin host-link
services:
  passgo:
    build: .
    restart: unless-stopped
    init: true
    ports: ["${PASSGO_PORT:-8000}:${PASSGO_PORT:-8000}"]
    volumes: [data:/data]
    # Only the cluster's .env has that password. An empty site there would look as if its games
    # were lost.
    command:
      - sh
      - -c
      - >-
        test -z "${POSTGRES_PASSWORD:+set}" && exec passgo serve;
        echo "POSTGRES_PASSWORD is set, so your games are the cluster's.
        Add COMPOSE_FILE=compose.cluster.yaml to .env, and run:
        docker compose up -d --build --remove-orphans" >&2; exit 1
    # With no value here, each is passed on from .env or the shell, if it is set there.
    environment:
      PASSGO_PORT:
      PASSGO_PUBLIC_URL:
      PASSGO_TRUSTED_PROXY:
      PASSGO_PASSWORD:
      PASSGO_HOST_KEY:
      PASSGO_NTFY:
      PASSGO_PUSH_CONTACT:
      PASSGO_KEEP_DAYS:
      PASSGO_BACKUPS:
      PASSGO_NO_MODEL:
      PASSGO_MODEL:
      PASSGO_LOG_LEVEL:
      PASSGO_METRICS_PORT:
      PASSGO_METRICS_HOST:
      PASSGO_MAX_ROOMS:
      PASSGO_MAX_MESSAGES:
      PASSGO_MAX_NEW_ROOMS:
      PASSGO_MAX_CONNECTIONS:
      PASSGO_MAX_WRONG_CODES:
      PASSGO_MAX_WRONG_PASSWORDS:
      PASSGO_MAX_CHAT:
      PASSGO_MAX_CHANGES:
      PASSGO_MAX_STORED:
      PASSGO_LIMIT_LOOPBACK:

volumes:
  data:
