# From the project's folder: docker build -f deploy/Dockerfile -t automa .
FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml README.md ./
COPY bot bot
COPY engine engine
COPY migrations migrations
RUN pip install --no-cache-dir . && useradd --system automa && install -d -o automa /data

USER automa
WORKDIR /data
VOLUME /data
ENTRYPOINT ["automa"]
CMD ["bot"]
