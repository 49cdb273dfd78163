apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: warcflow
spec:
  job:
    jarURI: local:///opt/warcflow/warcflow.jar
    entryClass: io.warcflow.app.Main
    args:
      - index
      - s3://crawls/2026/*.warc.gz
      - --elasticsearch=https://search.example.org:9200
      - --index=pages
      - --output=s3://results/index-report
    parallelism: 4
    # The job resumes from the checkpoints in its output folder by itself, so the operator need carry no state over.
    upgradeMode: stateless
  # The operator merges this with the shared template. Only TaskManagers call Elasticsearch.
  taskManager:
    podTemplate:
      spec:
        containers:
          - name: flink-main-container
            env:
              - name: ELASTICSEARCH_API_KEY
                valueFrom:
                  secretKeyRef:
                    name: warcflow-elasticsearch
                    key: api-key
