package dev.braid.spi.data;

/** A type without its parameters. Each constant names the Java class of its values. */
public enum Kind {
    /** {@link Boolean}. */
    BOOLEAN,
    /** {@link Integer}, 8 bits. */
    TINYINT,
    /** {@link Integer}, 16 bits. */
    SMALLINT,
    /** {@link Integer}. */
    INT,
    /** {@link Long}. */
    BIGINT,
    /** {@link java.math.BigInteger}, 128 bits. */
    LARGEINT,
    /** {@link Float}. */
    FLOAT,
    /** {@link Double}. */
    DOUBLE,
    /** {@link java.math.BigDecimal} at the type's scale. */
    DECIMAL,
    /** {@link java.time.LocalDate}; {@code MAX} and {@code MIN} are the infinities. */
    DATE,
    /** {@link java.time.LocalDateTime}; {@code MAX} and {@code MIN} are the infinities. */
    DATETIME,
    /** {@link String}, without padding. */
    CHAR,
    /** {@link String}. */
    VARCHAR,
    /** {@link String}. */
    STRING,
    /** {@link java.util.List}, which may hold nulls. */
    ARRAY,
    /** {@link String}: the sketch's bytes, as {@code 0x} and hex digits. */
    HLL,
    /** {@link String}: the bitmap's bytes, as {@code 0x} and hex digits. */
    BITMAP,
    /** A column that is listed but cannot be read. */
    UNSUPPORTED,
    /** The type of a bare {@code NULL}, until its context gives it another. No column has it. */
    NULL
}
