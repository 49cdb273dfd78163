apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: warcflow
spec:
  job:
    jarURI: local:///opt/warcflow/warcflow.jar
    entryClass: io.warcflow.app.Main
    args:
      - extract
      - s3://crawls/2026/*.warc.gz
      - --output=s3://results/docs
      - --compression=zstd
    parallelism: 8
    # The job resumes from the checkpoints in its output folder by itself, so the operator need carry no state over.
    upgradeMode: stateless
