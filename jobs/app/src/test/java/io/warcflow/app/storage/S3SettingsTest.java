package io.warcflow.app.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3SettingsTest {
    @TempDir
    Path home;

    @Test
    void optionComesBeforeTheVariableForS3AndThatBeforeTheGeneralOne() throws IOException {
        Map<String, String> variables = Map.of("AWS_ENDPOINT_URL", "http://all", "AWS_ENDPOINT_URL_S3", "http://s3");

        assertThat(resolve(Map.of(), variables))
                .containsEntry("s3.endpoint", "http://s3")
                .containsEntry("s3.path.style.access", "true");
        assertThat(resolve(Map.of("fs.s3a.endpoint", "http://option"), variables))
                .containsEntry("s3.endpoint", "http://option");
    }

    @Test
    void profileGivesKeysRegionAndEndpoint() throws IOException {
        Path aws = Files.createDirectory(home.resolve(".aws"));
        Files.writeString(
                aws.resolve("config"), "[profile a]\nregion = r\nendpoint_url=http://e\nsts =\n  region = x\n");
        Files.writeString(aws.resolve("credentials"), "[a]\naws_access_key_id=k\n[default]\naws_access_key_id=other\n");

        assertThat(resolve(Map.of(), Map.of("AWS_PROFILE", "a")))
                .containsAllEntriesOf(
                        Map.of("s3.access.key", "k", "s3.endpoint.region", "r", "s3.endpoint", "http://e"));
    }

    @Test
    void unknownProfileIsRefused() {
        assertThatThrownBy(() -> resolve(Map.of(), Map.of("AWS_PROFILE", "typo")))
                .hasMessageStartingWith("AWS_PROFILE names 'typo'");
    }

    @Test
    void instanceRoleIsNotAskedForWhenMetadataIsDisabled() throws IOException {
        assertThat(resolve(Map.of(), Map.of()).get(S3Settings.PROVIDER)).contains("IAMInstance");
        assertThat(resolve(Map.of(), Map.of("AWS_EC2_METADATA_DISABLED", "true"))
                        .get(S3Settings.PROVIDER))
                .doesNotContain("IAMInstance");
    }

    @Test
    void clusterRefusesFileSystemOptionsWithoutShowingTheirValues() {
        assertThatThrownBy(new FileSystems(Map.of("s3.secret-key", "hidden"), Set.of("open"))::refuseOnCluster)
                .hasMessageContainingAll("s3.secret-key", "s3.bucket.open.aws.credentials.provider")
                .hasMessageNotContaining("hidden");
    }

    private Map<String, String> resolve(Map<String, String> options, Map<String, String> variables) throws IOException {
        Map<String, String> all = new HashMap<>(variables);
        all.put("HOME", home.toString());
        return new S3Settings(options, Set.of(), all).resolve();
    }
}
