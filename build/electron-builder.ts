// What goes into the packaged app, and which installers are made of it.
import type { Configuration } from 'electron-builder';

export default {
  appId: 'org.tieout.app',
  directories: { output: 'release', buildResources: 'build' },
  icon: 'build/icon.png',
  publish: null,
  // A Debian package must name a home page.
  extraMetadata: { homepage: process.env.TIEOUT_HOMEPAGE },
  files: [
    'dist/{electron,preload,renderer}/**',
    'LICENSE',
    '!**/*.{map,d.ts,d.cts,d.mts,md}',
    '!node_modules/better-sqlite3/{deps,src}/**',
    `!node_modules/better-sqlite3/prebuilds/!(${process.platform}-${process.arch}).node`,
    // Oracle's thin mode needs none of the binaries, and tedious loads the CommonJS build of its Azure libraries.
    '!node_modules/oracledb/{build,examples}/**',
    '!node_modules/@{azure,typespec}/*/dist/{browser,react-native,workerd}/**',
  ],
  extraResources: [{ from: 'build/bin', to: 'bin' }],
  // The native modules ship builds that load in Electron as they are, but not from inside an archive.
  npmRebuild: false,
  asarUnpack: ['node_modules/@duckdb/node-bindings-*/**', '**/*.node'],
  electronLanguages: ['en-US', 'en'],
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    // There are no cookies, and on macOS their key would have an unsigned app ask for the keychain after each update.
    enableCookieEncryption: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    resetAdHocDarwinSignature: true,
  },
  win: { target: ['nsis', 'zip'] },
  nsis: { oneClick: true, perMachine: false, deleteAppDataOnUninstall: false },
  mac: {
    target: ['dmg', 'zip'],
    category: 'public.app-category.business',
    // Tieout is offered under Open With, and takes over no file type.
    fileAssociations: [
      { ext: ['json', 'csv', 'tsv', 'xlsx', 'xls', 'xlsb', 'ods', 'parquet'], role: 'Viewer', rank: 'Alternate' },
    ],
  },
  linux: {
    target: ['AppImage', 'deb', 'tar.gz'],
    category: 'Office',
    maintainer: 'The Tieout authors',
    mimeTypes: ['application/json', 'text/csv', 'text/tab-separated-values'],
    executableArgs: ['%F'],
  },
} satisfies Configuration;
