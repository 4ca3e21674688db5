# Three nodes, NATS and a round-robin proxy, on port 8080. In a checkout, with Compose 2.23.1 or later:
#
#   docker compose -f docs/compose.yaml up --build --detach
#
# The addresses are fixed, so that the nodes know which proxy to believe and the
# proxy still finds a node that was replaced. Change them all if the range is taken.
name: flagrace

x-node: &node
  build: ..
  environment:
    FLAGRACE_NATS: nats://nats:4222
    FLAGRACE_TRUSTED_PROXIES: 172.29.80.2
  depends_on: [nats]
  restart: unless-stopped
  # A node hands its rooms over before it exits.
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  node1:
    <<: *node
    volumes: ["node1:/data"]
    networks: { default: { ipv4_address: 172.29.80.11 } }
  node2:
    <<: *node
    volumes: ["node2:/data"]
    networks: { default: { ipv4_address: 172.29.80.12 } }
  node3:
    <<: *node
    volumes: ["node3:/data"]
    networks: { default: { ipv4_address: 172.29.80.13 } }

  # It asks for no credentials, so do not publish its port.
  nats:
    image: nats:2.15
    command: [--config, /flagrace.conf, --addr, 172.29.80.3, --store_dir, /data]
    configs: [{ source: nats, target: /flagrace.conf }]
    volumes: ["nats:/data"]
    networks: { default: { ipv4_address: 172.29.80.3 } }
    restart: unless-stopped

  proxy:
    image: nginx:stable-alpine
    configs: [{ source: nginx, target: /etc/nginx/nginx.conf }]
    ports: ["8080:80"]
    networks: { default: { ipv4_address: 172.29.80.2 } }
    depends_on: [node1, node2, node3]
    restart: unless-stopped
    # The image's own signal makes nginx wait for every socket to close.
    stop_signal: SIGTERM

configs:
  nats:
    file: ./nats.conf
  # Compose turns $$ into $.
  nginx:
    content: |
      worker_processes auto;
      worker_rlimit_nofile 65536;
      # Each player takes two.
      events { worker_connections 32768; }
      http {
          access_log off;
          map $$http_upgrade $$flagrace_connection {
              default upgrade;
              ""      close;
          }
          upstream nodes {
              zone nodes 64k;
              # nginx would otherwise shun a restarted node for 10 seconds, and in a
              # rolling upgrade soon shun all three.
              server 172.29.80.11:8080 max_fails=0;
              server 172.29.80.12:8080 max_fails=0;
              server 172.29.80.13:8080 max_fails=0;
          }
          server {
              listen 80;
              location / {
                  proxy_pass http://nodes;
                  # A stopped container's address is silent: try the next one soon.
                  proxy_connect_timeout 2s;
                  # A node answers 503 until it has joined.
                  proxy_next_upstream error timeout http_503;
                  proxy_http_version 1.1;
                  proxy_set_header Host $$host;
                  proxy_set_header X-Forwarded-For $$proxy_add_x_forwarded_for;
                  proxy_set_header Upgrade $$http_upgrade;
                  proxy_set_header Connection $$flagrace_connection;
              }
          }
      }

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.80.0/24 }]

volumes:
  node1:
  node2:
  node3:
  nats:
