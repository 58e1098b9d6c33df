# The studio with two workers on PostgreSQL. docs/guides/deploy.md says what goes into .env.
services:
  studio:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      TOOLSTUDIO_DB: postgresql://studio@database/studio
      TOOLSTUDIO_SECRET: ${TOOLSTUDIO_SECRET:?Set it in .env}
      TOOLSTUDIO_WORKERS: ${TOOLSTUDIO_WORKERS:-2}
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      # A proxy's requests arrive from Docker's own address. Only this machine can reach the port.
      FORWARDED_ALLOW_IPS: "*"
    ports:
      - 127.0.0.1:8750:8750
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: studio
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first creates the database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=studio]
      interval: 2s
      retries: 30

volumes:
  database:
