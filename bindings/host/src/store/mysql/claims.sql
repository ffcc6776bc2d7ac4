CREATE TABLE IF NOT EXISTS flakeline_claims (
    name           VARBINARY(330) PRIMARY KEY,
    version        BIGINT NOT NULL,
    format         BIGINT NOT NULL,
    state          BIGINT NOT NULL,
    fence          BIGINT NOT NULL AUTO_INCREMENT,
    request        BIGINT NOT NULL,
    fingerprint    BINARY(32) NOT NULL,
    lease_until_ms BIGINT NOT NULL,
    expires_ms     BIGINT NOT NULL,
    result         MEDIUMBLOB NOT NULL,
    KEY (fence), KEY (expires_ms)
) ENGINE = InnoDB;
