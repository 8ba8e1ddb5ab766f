# A team server with PostgreSQL and a worker. See docs/postgresql.md.
name: onrecord

x-environment: &environment
  ONRECORD_DATABASE_URL: postgres://onrecord@database/onrecord
  # Servers and workers must agree on the key for held captures.
  ONRECORD_ENCRYPTION_KEY: ${ONRECORD_ENCRYPTION_KEY:?Set ONRECORD_ENCRYPTION_KEY to 32 or more random characters}
  # Outside the URL, a password needs no escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a password for the database}

x-onrecord: &onrecord
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  volumes:
    - home:/data
    - models:/models

services:
  database:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: onrecord
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the server that first sets the database up listens only on a socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "onrecord"]
      interval: 5s
      retries: 20

  server:
    <<: *onrecord
    command: ["serve", "--host", "0.0.0.0", "--no-worker"]
    environment:
      <<: *environment
      ONRECORD_PUBLIC_URL: ${ONRECORD_PUBLIC_URL:-http://localhost:8790}
    ports:
      # For a TLS proxy on this host.
      - 127.0.0.1:8790:8790

  worker:
    <<: *onrecord
    command: ["worker"]
    environment: *environment

volumes:
  database:
  home:
  models:
