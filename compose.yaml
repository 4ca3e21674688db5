# Flagrace alone. docs/compose.yaml is a cluster.
#
#   docker compose up --build --detach                                      # http://localhost:8080
#   FLAGRACE_DOMAIN=race.example.org docker compose up --build --detach     # HTTPS
#   docker compose logs                                                     # has the link to the admin page
#
# Put the variables in a file named .env beside this one to keep them.
services:
  flagrace:
    build: .
    environment:
      FLAGRACE_DOMAIN: ${FLAGRACE_DOMAIN:-}
      FLAGRACE_PASSWORD: ${FLAGRACE_PASSWORD:-}
    # With a domain it answers on the last two, and without one on the first. Delete those that you do not use.
    ports: ["8080:8080", "80:80", "443:443"]
    volumes: ["data:/data"]
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # It runs as no root, and may still listen on 80 and 443 inside its container.
    sysctls: ["net.ipv4.ip_unprivileged_port_start=0"]

volumes:
  data:
