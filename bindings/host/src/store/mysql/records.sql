CREATE TABLE IF NOT EXISTS flakeline_records (
    name    VARBINARY(255) PRIMARY KEY,
    version BIGINT NOT NULL,
    value   TEXT CHARACTER SET utf8mb4 NOT NULL
) ENGINE = InnoDB;
