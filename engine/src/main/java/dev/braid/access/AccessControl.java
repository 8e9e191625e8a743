package dev.braid.access;

import java.nio.file.Path;
import java.util.Arrays;

/** Decides what users may do. It is asked anew for each statement, by many threads at once, so it must be quick. */
@FunctionalInterface
public interface AccessControl {
    /** Lets every user do everything. */
    AccessControl ALLOW_ALL = (user, privilege, resource) -> true;

    /** Allows what the GRANT statements in a file grant, and denies all else. The file is read once, now. */
    static AccessControl rules(Path file) {
        return Grants.read(file);
    }

    /** Whether the user has a privilege on the whole of a resource. */
    boolean allows(String user, Privilege privilege, Resource resource);

    /**
     * Whether the user may know that a resource exists, and use it in a name. By default that takes some privilege on
     * the whole of it, so override this if privileges are given on single databases or tables.
     */
    default boolean reveals(String user, Resource resource) {
        return Arrays.stream(Privilege.values()).anyMatch(privilege -> allows(user, privilege, resource));
    }
}
