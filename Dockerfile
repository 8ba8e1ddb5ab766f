FROM node:20-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
# Without scripts, since `prepare` would build before the sources are here.
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY tsconfig.json tsdown.config.ts ./
COPY scripts/licence-notices.ts scripts/
COPY client client
COPY src src
COPY web web
RUN npm run build && npm prune --omit=dev --ignore-scripts

# Debian rather than Alpine: the model runtime needs glibc.
FROM node:20-bookworm-slim
# git dates the files of a folder that is a repository.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git \
  && rm -rf /var/lib/apt/lists/* \
  && install --directory --owner node --group node /data /models
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY LICENSE ./
COPY demo/tarnwick demo/tarnwick
RUN chmod +x dist/cli.js && ln -s /app/dist/cli.js /usr/local/bin/onrecord

ENV NODE_ENV=production ONRECORD_HOME=/data ONRECORD_MODEL_CACHE=/models
USER node
VOLUME ["/data", "/models"]
EXPOSE 8790
ENTRYPOINT ["onrecord"]
CMD ["serve", "--host", "0.0.0.0"]
