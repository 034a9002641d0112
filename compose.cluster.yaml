# Two nodes behind Caddy, which obtains the certificate. docs/cluster.md explains.
# It needs Docker Engine 27 or newer, for IPv6.
x-node: &node
  build: .
  restart: unless-stopped
  environment:
    PASSGO_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in .env}
    # Only Caddy publishes a port, so whatever reaches a node is on the "inside" network.
    PASSGO_TRUSTED_PROXY: 172.16.0.0/12 192.168.0.0/16 10.0.0.0/8
    PASSGO_DATABASE: postgresql://passgo@postgres/passgo
    PASSGO_REDIS: redis://redis
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    # With no value here, each is passed on from .env or the shell, if it is set there.
    PASSGO_PASSWORD:
    PASSGO_HOST_KEY:
    PASSGO_NTFY:
    PASSGO_PUSH_CONTACT:
    PASSGO_KEEP_DAYS:
    PASSGO_BACKUPS:
    PASSGO_NO_MODEL:
    PASSGO_MODEL:
    PASSGO_LOG_LEVEL:
    PASSGO_LEASE_SECONDS:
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
  # For the daily backups, which whichever node is first makes.
  volumes: [backups:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  networks: [inside, notices]

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: passgo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [games:/var/lib/postgresql/data]
    networks: [inside]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, passgo]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    networks: [inside]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    configs: [{ source: caddyfile, target: /etc/caddy/Caddyfile }]
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
    networks: [outside, inside]

networks:
  # Without IPv6 here, Docker relays IPv6 visitors from one address, and they share its limits.
  outside: { enable_ipv6: true }
  # Internal, so that Caddy's published ports belong to the other network.
  inside: { internal: true }
  # The nodes' way out, to the push services and ntfy.
  notices: {}

configs:
  # A file, since "content:" needs Compose 2.23.1.
  caddyfile: { file: ./Caddyfile }

volumes:
  games:
  backups:
  certificates:
