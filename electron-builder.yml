# `npm run package` gathers .cache/package first.
appId: app.kith.workbench
productName: Kith
icon: resources/icon.png
artifactName: kith-${version}-${os}-${arch}.${ext}
directories:
  app: .cache/package/app
  output: dist
# Every native module ships its binaries.
npmRebuild: false
files:
  - '**'
  - '!node_modules/webgpu/dist/!(${platform}-*){,/**}'
  - '!node_modules/@expo-google-fonts/*/!(400Regular)/**'
# The command line and the GPU's workers run in Node, which cannot read the archive.
asarUnpack:
  - out/main/**
  - node_modules/**
  - package.json
extraResources:
  - { from: .cache/package/node, to: node }
  - { from: resources/launchers, to: bin }
  - { from: node_modules/@tensorflow/tfjs-node-gpu/binding, to: node_modules/@tensorflow/tfjs-node-gpu/binding }
electronFuses:
  runAsNode: false
  enableCookieEncryption: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
linux:
  target: [AppImage, tar.gz]
  category: Science
  executableName: kith
mac:
  target: dmg
  category: public.app-category.education
win:
  target: nsis
