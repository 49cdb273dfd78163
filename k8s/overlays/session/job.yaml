apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
metadata:
  name: count
spec:
  deploymentName: warcflow-session
  job:
    # No jarURI: the operator would look for it in its own pod, not in our image. Without one it submits an empty jar,
    # and the class comes from the cluster's pipeline.classpaths.
    entryClass: io.warcflow.app.Main
    args:
      - count
      - s3://crawls/2026/*.warc.gz
      - --output=s3://results/count
    parallelism: 4
    # The job resumes from the checkpoints in its output folder by itself, so the operator need carry no state over.
    upgradeMode: stateless
