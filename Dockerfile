FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/todo-ai
COPY requirements.txt .
RUN /opt/todo-ai/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/todo-ai/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 1000 --no-create-home todo && install -d -o todo -g todo -m 700 /data
COPY --from=build /opt/todo-ai /opt/todo-ai
ENV PATH=/opt/todo-ai/bin:$PATH PYTHONUNBUFFERED=1 TODO_AI_DATA_DIR=/data
USER todo
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=5); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["todo-ai"]
CMD ["serve", "--host", "0.0.0.0"]
