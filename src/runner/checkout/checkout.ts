export * from '../../checkout/checkout.ts';
