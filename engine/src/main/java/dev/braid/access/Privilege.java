package dev.braid.access;

/** A kind of right. None includes another. */
public enum Privilege {
    /** To read a table. On a whole catalog, to use {@code query()} too. */
    SELECT,
    /** To write, create and drop a table. On a whole catalog, to call {@code EXECUTE_STMT} too. */
    LOAD,
    /** To create, alter and drop a catalog, and to see its properties. */
    ADMIN
}
