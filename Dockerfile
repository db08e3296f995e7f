FROM python:3.11-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends binutils
RUN python -m venv --without-pip /opt/todo-ai
WORKDIR /source
COPY requirements.txt .
RUN pip --python /opt/todo-ai/bin/python install --no-cache-dir --no-compile -r requirements.txt
COPY . .
RUN pip --python /opt/todo-ai/bin/python install --no-cache-dir --no-compile --no-deps .

# Leave out other languages than ours, catalogues' sources, source maps and debugging symbols.
# psycopg's libraries were patched after linking, which strip can break.
WORKDIR /opt/todo-ai/lib/python3.11/site-packages
RUN find babel/locale-data -type f ! -name 'root.*' ! -name 'en[._]*' ! -name 'zh[._]*' -delete \
 && find django rest_framework -path '*/locale/*/LC_MESSAGES/*' ! -path '*/en/*' ! -path '*/zh_Hans/*' -delete \
 && find . -type f \( -name '*.po' -o -name '*.map' \) -delete \
 && find . -type d -empty -delete \
 && find . -name '*.so' ! -path './psycopg*' -exec strip --strip-unneeded {} +

# Keep bytecode for what the program imports, with the standard library, whose own the base image
# leaves out. Any other module is compiled as it is loaded.
RUN export PYTHONPYCACHEPREFIX=/opt/todo-ai/bytecode TODO_AI_DATA_DIR=/source/data \
 && /opt/todo-ai/bin/python -m compileall -q "$PWD/reminders" "$PWD/todo_ai" "$PWD/tools" "$PWD/uvicorn" \
 && /opt/todo-ai/bin/todo-ai shell --no-imports --command "\
import todo_ai.asgi, todo_ai.mcp_door, todo_ai.processes, todo_ai.urls; \
import celery.apps.worker, holidays.countries, icalendar, markdown_it, redis.asyncio, tyme4py.lunar; \
import apprise, langchain_openai, openai.resources.chat; apprise.Apprise().details()" \
 && chmod -R a+rX /opt/todo-ai

FROM python:3.11-slim
RUN useradd --uid 1000 --no-create-home todo && install -d -o todo -g todo -m 700 /data
COPY --from=build /opt/todo-ai /opt/todo-ai
ENV PATH=/opt/todo-ai/bin:$PATH PYTHONPYCACHEPREFIX=/opt/todo-ai/bytecode PYTHONUNBUFFERED=1 TODO_AI_DATA_DIR=/data
USER todo
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=5); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["todo-ai"]
CMD ["serve", "--host", "0.0.0.0"]
