package dev.braid.plugin;

/**
 * The driver file that a catalog was created with.
 *
 * @param origin a file name in the drivers directory, or the address that gave the file after all redirects
 */
public record DriverRecord(String origin, String sha256) {
    /** The file name of its copy in another home. */
    public String copyName() {
        return sha256 + ".jar";
    }
}
