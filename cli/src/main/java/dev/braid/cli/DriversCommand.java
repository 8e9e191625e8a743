package dev.braid.cli;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Fetches the drivers whose licences keep them out of the distribution. */
@Command(name = "drivers", description = "Downloads Oracle's, IBM's or SAP's JDBC driver into the home's jdbc_drivers.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DriversCommand implements Runnable {
    private static final int TIMEOUT_MILLIS = 60_000;

    /** The releases that the plugins are built against. */
    enum Vendor {
        ORACLE(
                "oracle.jdbc.",
                "com/oracle/database/jdbc/ojdbc17/23.26.4.0.0/ojdbc17-23.26.4.0.0.jar",
                "2ba32dbf0a3a51f5690416c1225f26a5f9c190589bf9a23c8c1b54b9aaef167e",
                "https://www.oracle.com/downloads/licenses/oracle-free-license.html"),
        DB2(
                "com.ibm.db2.",
                "com/ibm/db2/jcc/11.5.8.0/jcc-11.5.8.0.jar",
                "1c3b385b471a8c9cdb9247dfe18830779b2570bed836db59b512e6caa15eda26",
                "https://www.ibm.com/support/customer/csol/terms/?ref=L-KHAI-CASRX7-01-10-2022-zz-en"),
        HANA(
                "com.sap.db.",
                "com/sap/cloud/db/jdbc/ngdbc/2.28.8/ngdbc-2.28.8.jar",
                "e3f74c7ae97187fdf7e561afaaf29d79f15ef6ec8bed2210e81d41728234b234",
                "https://tools.hana.ondemand.com/developer-license-3_2.txt");

        final String javaPackage;
        final String path;
        final String sha256;
        final String licence;

        Vendor(String javaPackage, String path, String sha256, String licence) {
            this.javaPackage = javaPackage;
            this.path = path;
            this.sha256 = sha256;
            this.licence = licence;
        }

        String fileName() {
            return path.substring(path.lastIndexOf('/') + 1);
        }
    }

    @ParentCommand
    private Main main;

    @Parameters(paramLabel = "NAME", arity = "1..*", description = "oracle, db2 or hana.")
    private List<Vendor> vendors;

    @Option(
            names = "--repository",
            paramLabel = "URL",
            defaultValue = "https://repo.maven.apache.org/maven2",
            description = "A mirror of Maven Central.")
    private URI repository;

    /** A sentence to add to a failure that this command would mend, or else no text. */
    static String advice(BraidException failure) {
        return Stream.of(Vendor.values())
                .filter(vendor ->
                        String.valueOf(failure.getMessage()).contains("The driver class " + vendor.javaPackage))
                .map(vendor ->
                        ". The command 'braid drivers " + vendor.name().toLowerCase(Locale.ROOT) + "' downloads it")
                .collect(Collectors.joining());
    }

    @Override
    public void run() {
        for (Vendor vendor : vendors) {
            Path target = main.home().resolve("jdbc_drivers").resolve(vendor.fileName());
            try {
                install(download(vendor), target);
            } catch (IOException | IllegalArgumentException e) {
                // The message may hold the URL, and a mirror's URL may hold a password.
                String cause = e.toString().replaceAll("//[^/@]*@", "//");
                throw new BraidException(
                        ErrorCode.DRIVER_ERROR,
                        "Cannot add " + target + ": " + cause + ". --repository names a mirror");
            }
            main.process().err().println("Added " + target + ". By using it you accept " + vendor.licence);
        }
    }

    private byte[] download(Vendor vendor) throws IOException {
        URI jar = URI.create(repository.toString().replaceFirst("/*$", "/") + vendor.path);
        URLConnection connection = jar.toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try (InputStream in = connection.getInputStream()) {
            byte[] bytes = in.readAllBytes();
            if (!HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes))
                    .equals(vendor.sha256)) {
                throw new IOException("the download does not have the SHA-256 of the vendor's release");
            }
            return bytes;
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    /** A running engine never sees half a jar. */
    private static void install(byte[] jar, Path target) throws IOException {
        Path partial = target.resolveSibling(target.getFileName() + ".part");
        Files.createDirectories(partial.getParent());
        Files.move(Files.write(partial, jar), target, StandardCopyOption.ATOMIC_MOVE);
    }
}
